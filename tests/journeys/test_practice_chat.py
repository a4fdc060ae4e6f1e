"""A newcomer's first minutes: `dragonbowl serve` with no token, in a phone's browser."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.migrated import migrated_sqlite

COMMAND = Path(sys.executable).with_name("dragonbowl")


@pytest.fixture
def page(phone, tmp_path):
    shutil.copy(migrated_sqlite(), tmp_path / "practice.sqlite3")
    environment = os.environ | {"DRAGONBOWL_HOME": str(tmp_path), "TELEGRAM_PACING": "off"}
    with subprocess.Popen(
        [COMMAND, "serve", "--port", "0"], cwd=tmp_path, env=environment, stdout=subprocess.PIPE
    ) as server:
        try:
            phone.goto(re.search(rb"http://\S+", server.stdout.readline())[0].decode())
            yield phone
        finally:
            server.terminate()
            server.communicate()


def become(page, name):
    page.get_by_role("radio", name=name).click()
    expect(page.get_by_role("textbox", name="Message")).to_have_attribute(
        "placeholder", re.compile(name)
    )


def tap(page, label):
    page.get_by_role("log").get_by_role("button", name=label).last.click()


def mover(page):
    expect(page.get_by_role("log")).to_contain_text("👉")
    return re.search(r"👉 [⚪⚫\ufe0f ]*(\w+)", page.get_by_role("log").inner_text())[1]


def play_dice_to_the_result(page):
    log = page.get_by_role("log")
    page.get_by_role("button", name="/dice").click()
    become(page, "Crane")
    tap(page, "Join")
    expect(log).to_contain_text("2. Crane")
    become(page, "Fox")
    tap(page, "Start")

    while "Match over" not in log.inner_text():
        become(page, mover(page))
        prompt = re.search(r"Round \d+: .*", log.inner_text())[0]
        tap(page, "Throw")
        expect(log).not_to_contain_text(prompt)
    expect(log.get_by_role("button", name="Rematch")).to_be_visible()
    expect(log.get_by_role("img")).to_have_js_property("naturalWidth", 1080)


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


def play_a_knockout_to_its_champion(page):
    log = page.get_by_role("log")
    become(page, "Fox")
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


def open_the_app_from_the_menu_button_and_from_start(page):
    page.get_by_role("tab", name="Private").click()
    say(page, "/help")
    for name in ("Dragonbowl", "📱 Open app"):
        page.get_by_role("button", name=name, exact=True).click()
        expect(page.frame_locator("iframe").locator("#page")).to_contain_text("Dragon")
        page.get_by_role("button", name="Close the board").click()
        expect(page.locator("iframe")).to_have_count(0)
    page.get_by_role("tab", name="Group").click()


def test_a_newcomer_plays_dice_and_then_a_knockout_with_two_friends(page):
    open_the_app_from_the_menu_button_and_from_start(page)
    play_dice_to_the_result(page)
    play_a_knockout_to_its_champion(page)


def test_a_newcomer_plays_dragon_in_the_group_in_private_chat_and_on_the_live_board(page):
    log = page.get_by_role("log")
    page.get_by_role("button", name="for two").click()
    become(page, "Crane")
    tap(page, "Join")
    first = mover(page)
    become(page, first)
    tap(page, "My turn")
    tap(page, "🗑")
    expect(log).to_contain_text("Waiting for")

    become(page, "Crane" if first == "Fox" else "Fox")
    expect(log).not_to_contain_text("Your hand")
    tap(page, "Private chat")
    tap(page, "Draw")
    tap(page, "🗑")
    expect(log).to_contain_text("Waiting for")
    page.get_by_role("tab", name="Group").click()
    expect(log).to_contain_text("Round 2")

    tap(page, "📱")
    board = page.frame_locator("iframe")
    board.get_by_role("button", name="Resign").click()
    board.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(board.get_by_role("dialog")).to_have_accessible_name(f"{first} wins")
    page.get_by_role("button", name="Back", exact=True).click()
    expect(board.get_by_role("dialog")).to_have_count(0)
    board.get_by_role("button", name="Rematch").click()
    expect(board.locator(".lobby")).to_be_visible()
    page.get_by_role("button", name="Close the board").click()
    expect(page.locator("iframe")).to_have_count(0)
    expect(log.get_by_role("button", name="Join")).to_be_visible()
