import random

import pytest
from playwright.sync_api import expect

from bot.games.dragon.chat.words import SIDE_ICONS
from core.demo import play
from core.games import records
from core.ledger import points
from core.models import Case, Decision, Group, RefusedTap, Sanction
from core.moderation import decisions
from core.moderation.sanctions import Penalty
from core.numbers import signed
from core.people import staff, staff_accounts, staff_links
from tests.core.factories import moderator
from tests.journeys.chat import GroupChat


@pytest.fixture
def finished(chat, fox, crane):
    chat.start_dice(fox, crane)
    chat.skip_to_result()
    return chat.match


def last(chat):
    return chat.messages()[-1]


def raise_case(chat, member):
    """Returns the receipt."""
    chat.tap(member, "The whole match", on=chat.say(member, "/dispute"))
    chat.tap(member, "Something else", on=last(chat))
    return last(chat)


def test_a_round_disputed_in_chat_is_reversed_on_the_site(chat, finished, fox, phone, live_server):
    paid = finished.transfers.latest("pk")
    before = points.balances(finished.group)
    chat.tap(fox, "Dispute")
    round_button = next(b for b in last(chat).buttons if b.data.endswith(f":at:{paid.round}"))
    chat.tap(fox, round_button, on=last(chat))
    chat.tap(fox, "The points are wrong", on=last(chat))
    case = Case.objects.get()
    _, receipt = chat.messages()
    assert f"Case {case.pk} is open" in receipt.text and not receipt.buttons
    assert "note is added" in chat.say(fox, "I was in a <tunnel>", reply_to=receipt).text

    _, password = staff_accounts.add_account(None, "heron", staff.MODERATOR, [finished.group])
    phone.goto(f"{live_server.url}/admin/core/case/")
    phone.get_by_label("Username").fill("heron")
    phone.locator("[name=password]").fill(password)
    phone.keyboard.press("Enter")
    phone.get_by_role("link", name="The points are wrong").first.click()
    expect(phone.get_by_text("I was in a <tunnel>")).to_be_visible()
    expect(phone.locator("[data-caption] h3")).to_contain_text(f"Round {paid.round} ")
    phone.get_by_role("button", name="Claim this case").click()
    expect(phone.get_by_text("You have claimed it.")).to_be_visible()
    phone.get_by_label("Reverse one round").check()
    phone.get_by_label("Reason").fill("The <b>network</b> dropped")
    phone.get_by_role("button", name="Decide and tell the chat").click()
    expect(phone.get_by_text(f"Round {paid.round} reversed")).to_be_visible()

    chat.rest()
    told = last(chat).text
    assert f"Round {paid.round} is reversed" in told and "The <b>network</b> dropped" in told
    assert f"{paid.payer} +{paid.amount}, {paid.payee} −{paid.amount}" in told
    now_held = before[paid.payer_id] + paid.amount
    assert points.balances(finished.group)[paid.payer_id] == now_held
    standings = chat.say(fox, "/points").text.splitlines()
    assert any(str(paid.payer) in line and signed(now_held) in line for line in standings)


def test_only_players_dispute_and_only_by_their_own_buttons(chat, finished, fox, crane, tiger):
    assert "Only those who played" in chat.tap(tiger, "Dispute").text
    assert "no match to dispute" in chat.say(tiger, "/dispute").text
    picker = chat.say(fox, "/dispute")
    assert "someone else's" in chat.tap(crane, "The whole match", on=picker).text
    assert last(chat) == picker
    chat.tap(fox, "Never mind", on=picker)
    assert "No case was opened" in last(chat).text and not Case.objects.exists()


def test_stale_and_forged_buttons_open_nothing_and_spare_the_receipt(chat, finished, fox):
    picker = chat.say(fox, "/dispute")
    own = picker.button("Never mind").data.removesuffix(":stop")
    for forged in ("why:9999:tap", "why:1:nonsense", "at:x", "page:-1", "nonsense", ""):
        assert chat.tap(fox, on=picker, data=f"{own}:{forged}").text
    assert not Case.objects.exists()
    chat.tap(fox, on=picker, data=f"{own}:why:1:tap")
    for stale in ("why:1:tap", "at:1", "page", "stop"):
        assert "still open" in chat.tap(fox, on=picker, data=f"{own}:{stale}").text
    assert "still open" in chat.say(fox, "/dispute").text
    assert f"Case {Case.objects.get().pk} is open" in chat.messages()[1].text
    assert not RefusedTap.objects.exists()


def test_another_group_can_neither_dispute_a_match_nor_fetch_it(chat, finished, telegram, fox):
    other = GroupChat(telegram, telegram.add_group("Others", [fox]), [fox])
    refusal = other.say(fox, f"/proof {finished.pk}")
    assert "no match of that number" in refusal.text and not refusal.document
    assert "out of date" in other.tap(fox, on=refusal, data=f"dispute:{finished.pk}").text


@pytest.mark.postgresql
def test_a_note_is_taken_from_its_player_only_and_until_the_decision(chat, finished, fox, crane):
    receipt = raise_case(chat, fox)
    assert chat.say(crane, "Sore loser", reply_to=receipt) is None
    assert chat.say(fox, "Good game", reply_to=chat.board) is None
    chat.say(fox, "Second thought", reply_to=chat.say(fox, "First", reply_to=receipt))
    case = Case.objects.get()
    assert case.note == "First\n\nSecond thought"
    decisions.decide(moderator(), case.pk, Decision.DISMISS, "No fault")
    chat.rest()
    assert "no more notes" in chat.say(fox, "But", reply_to=receipt).text


def test_every_turn_of_a_long_duel_can_be_reached_by_paging(chat, fox, crane):
    chat.start_dragon(fox, crane)
    play.play_on(chat.match, random.Random(1), last_turn=40)
    chat.rest()
    newest = chat.say(fox, "/dispute")
    chat.tap(fox, "Earlier", on=newest)
    oldest = last(chat)
    offered = [b.text for page in (oldest, newest) for b in page.buttons if b.text[0].isdigit()]
    assert offered == [f"{number}{side}" for number in range(1, 22) for side in SIDE_ICONS][:41]
    chat.tap(fox, "Later", on=oldest)
    assert last(chat).keyboard == newest.keyboard
    chat.tap(fox, "20⚫", on=last(chat))
    chat.tap(fox, "The clock was unfair", on=last(chat))
    assert "Round 20, North" in last(chat).text and Case.objects.get().moment == 40


def test_voiding_a_live_match_ends_it_and_bans_in_the_topic_that_asked(bot, telegram, fox, crane):
    forum = telegram.add_group("Forum", [fox, crane], kind="forum")
    table, desk = (
        GroupChat(telegram, forum, [fox, crane], telegram.add_topic(forum, name))
        for name in ("Games", "Complaints")
    )
    table.start_dragon(fox, crane)
    raise_case(desk, fox)
    ban = Penalty(Sanction.Kind.BAN, table.match.seat_of(crane.id).player, table.match.group)
    decisions.decide(moderator(), Case.objects.get().pk, Decision.VOID, "Abuse", penalty=ban)
    table.rest()
    assert "The match is void" in last(desk).text
    assert "Crane is banned from playing in Forum for good" in last(desk).text
    assert table.board.button("Rematch") and len(table.messages()) == 1
    assert "banned" in table.say(crane, "/dice").text


def test_a_case_raised_in_private_does_not_name_its_player_to_the_group(chat, finished, fox):
    spoken = len(chat.messages())
    raise_case(chat.private(fox), fox)
    assert len(chat.messages()) == spoken
    warning = Penalty(Sanction.Kind.WARNING, finished.seated[1].player, finished.group)
    decisions.decide(moderator(), Case.objects.get().pk, Decision.DISMISS, "Be kind", None, warning)
    chat.rest()
    assert "Crane is warned" in last(chat).text and "Fox" not in last(chat).text
    assert "The case is dismissed" in last(chat.private(fox)).text


def test_an_earlier_match_is_chosen_by_button_reply_or_number(chat, finished, fox, crane):
    result = chat.board
    chat.start_dragon(fox, crane)
    picker = chat.say(fox, "/dispute")
    assert str(chat.match) in picker.text
    chat.tap(fox, "Another match", on=picker)
    chat.tap(fox, f"🎲 #{finished.pk}", on=last(chat))
    assert str(finished) in last(chat).text
    assert str(finished) in chat.say(fox, "/dispute", reply_to=result).text
    assert str(finished) in chat.say(fox, f"/dispute #{finished.pk}").text


def test_a_linked_moderator_hears_of_a_case_in_private(chat, finished, fox, tiger, carp, settings):
    settings.PUBLIC_URL = "https://bowl.example"
    start = f"/start staff_{staff_links.new_code(moderator(groups=Group.objects.all()))}"
    assert "linked as heron" in chat.private(carp).say(carp, start).text
    assert "wrong, used or too old" in chat.private(tiger).say(tiger, start).text
    raise_case(chat, fox)
    alert, case = last(chat.private(carp)), Case.objects.get()
    assert f"New case {case.pk} from Fox in Friends" in alert.text
    assert alert.buttons[0].url == f"https://bowl.example/admin/core/case/{case.pk}/change/"


def test_proof_sends_a_finished_matchs_record_and_never_a_live_ones(chat, finished, fox, crane):
    chat.start_dragon(fox, crane)
    for refusal in (
        chat.say(fox, f"/proof {chat.match.pk}"),
        chat.say(fox, "/proof", reply_to=chat.board),
    ):
        assert "only a finished match" in refusal.text and not refusal.document
    for place in (chat, chat.private(crane)):
        file = place.say(crane, "/proof").document
        assert file.name == f"chinchirorin-{finished.pk}.json"
        assert records.verify(records.read(file.content)).commitment == finished.commitment
