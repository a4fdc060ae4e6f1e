"""A whole tournament in the practice chat, with the real workers, in a phone's browser."""

from playwright.sync_api import expect

from tests.journeys.test_practice_chat import become, page, tap

__all__ = ["page"]


def say(page, text):
    page.get_by_role("textbox", name="Message").fill(text)
    page.keyboard.press("Enter")


def in_group(page, name):
    become(page, name)
    page.get_by_role("tab", name="Group").click()


def resign(page, name, stage):
    become(page, name)
    page.get_by_role("tab", name="Private").click()
    expect(page.get_by_role("log")).to_contain_text(f"{stage}. Your duel has begun")
    tap(page, "🏳")
    tap(page, "Yes")


def test_three_friends_play_a_knockout_to_its_champion(page):
    log = page.get_by_role("log")
    say(page, "/tournament knockout quick")
    for name in ("Fox", "Crane", "Tiger"):
        in_group(page, name)
        tap(page, "Join")
        expect(log).to_contain_text("You are in!")
    in_group(page, "Fox")
    expect(log).to_contain_text("3 of at most")
    tap(page, "Start")
    expect(log).to_contain_text("The duels are starting")

    in_group(page, "Carp")
    tap(page, "Watch")
    tap(page, "Crane – Tiger")
    expect(log.get_by_role("button", name="Refresh")).to_be_visible()

    resign(page, "Crane", "Semi-finals")
    resign(page, "Fox", "Final")
    in_group(page, "Fox")
    expect(log).to_contain_text("Tiger is the champion")
    expect(log).to_contain_text("Champion: Tiger")
