"""Playing in Japanese and in Vietnamese, and in groups that mix languages."""

import json
import random
import re
from functools import cache

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from bot.games.dragon.lesson.course import COURSE
from bot.games.dragon.lesson.exercise import Attempt
from bot.locale import catalogues
from bot.ui.text import plain
from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.elements import Element
from core.models import Case, Decision, Group, Notice, NoticeKind
from core.moderation import decisions
from core.pictures.lettering import font
from tests.bot.test_translations import LANGUAGES
from tests.core.factories import moderator
from tests.journeys.chat import refused_calls
from tests.journeys.positions import set_position
from tests.journeys.test_menu import every_page

# Names of players, languages, zones and commands, a staff member's own words, files and hashes.
UNTRANSLATED = re.compile(
    r"Fox|Crane|Tiger|Carp|Friends|English|Tiếng Việt|Dragonbowl|\S+\.json|[0-9a-f]{64}"
    r"|https://t\.me/\S+|UTC|Asia/\w+|(?<!\w)/[a-z]+"
)
LATIN_WORD = re.compile(r"[A-Za-zÀ-ỹ]{2,}")
# The keyboard of a phone 360 px wide, in pixels.
KEYBOARD, BUTTON_MARGIN, BUTTON_TYPE, EMOJI = 300, 12, 13, 17


@cache
def all_texts(language):
    texts = (text for text in catalogues.read(language) if text.id)
    said = " ".join(form for text in texts for form in catalogues.forms(text.string))
    return plain(re.sub(r"%\(\w+\)[sd]", " ", said))


@cache
def known_words(language):
    return set(LATIN_WORD.findall(all_texts(language).lower()))


def foreign_words(text, language):
    """Words that no translation has, as most of an English sentence's would be."""
    return set(LATIN_WORD.findall(UNTRANSLATED.sub(" ", text).lower())) - known_words(language)


def said(language, text):
    with translation.override(language):
        return translation.gettext(text)


def width(label):
    letters = label.replace("\ufe0f", "")
    emoji = re.findall("[\u2190-\u2bff\U0001f000-\U0001ffff]", letters)
    rest = "".join(letter for letter in letters if letter not in emoji)
    return font(100).getlength(rest) * BUTTON_TYPE / 100 + EMOJI * len(emoji)


def sent(value, *keys):
    """Whatever a call's parameters hold under those keys, at any depth."""
    if isinstance(value, str) and value.startswith("{"):
        value = json.loads(value)
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from [inner] if key in keys else sent(inner, *keys)


def check_all_that_was_sent(telegram, language):
    calls = [call for call in telegram.calls() if not call.method.startswith("setMy")]
    # These two ask for rights that most bots lack, and are told so.
    asking = ("getChatMember", "pinChatMessage")
    assert not [(c.method, c.error) for c in refused_calls(calls) if c.method not in asking]
    texts = [plain(text) for call in calls for text in sent(call.params, "text", "caption")]
    rows = [row for call in calls for rows in sent(call.params, "inline_keyboard") for row in rows]
    assert texts and rows
    for text in texts + [button["text"] for row in rows for button in row]:
        assert not foreign_words(text, language), text
        assert all(end in all_texts(language) for end in re.findall(".{1,4}…", text)), text
    too_wide = {
        button["text"]
        for row in rows
        for button in row
        # Cards and squares are the same in every language.
        if re.search(r"[^\W\d]{2}", button["text"])
        and width(button["text"]) > KEYBOARD / len(row) - BUTTON_MARGIN
    }
    assert not too_wide


@pytest.fixture(params=LANGUAGES)
def language(request, telegram, players):
    """Everyone speaks it. The test fails unless all that the bot sends is in it, and fits."""
    for player in players:
        player.language_code = request.param
    yield request.param
    check_all_that_was_sent(telegram, request.param)


def tap_last(chat, member, data):
    """Taps the first button of the newest message whose data ends so."""
    message = chat.messages()[-1]
    return chat.tap(member, next(b for b in message.buttons if b.data.endswith(data)), on=message)


def check_replay(client, match, language):
    page = client.get(f"/replay/{match.slug}/").content.decode()
    assert f'<html lang="{language}">' in page and said(language, "All moves") in page
    labels = re.findall(r'(?:alt|aria-label)="([^"]*)"', page)
    text = strip_tags(re.sub(r"<script.*?</script>", "", page).replace("<", " <"))
    # Django words the date.
    assert foreign_words(" ".join([text, *labels]), language) <= {"tháng", "năm"}


def test_dice_its_dispute_and_its_replay(language, chat, fox, crane, tiger, client):
    chat.start_dice(fox, crane)
    assert chat.tap(tiger, chat.board.buttons[0]).text
    chat.finish_dice()
    assert said(language, "Match over: everyone has banked.") in chat.board.text
    check_replay(client, chat.match, language)

    chat.say(fox, "/dispute")
    tap_last(chat, fox, ":at:0")
    tap_last(chat, fox, ":points")
    note = chat.say(fox, "?", reply_to=chat.messages()[-1])
    assert said(language, "Your note is added.") in note.text
    case, judge = Case.objects.get(), moderator(groups=[chat.match.group])
    decisions.decide(judge, case.pk, Decision.VOID, "1 + 1 = 2")
    chat.rest()
    assert said(language, "The match is void: it counts for no points.") in chat.messages()[-1].text
    for command in ("/proof", "/points", "/top", "/stats", "/rates", "/champions"):
        assert chat.say(fox, command)


def test_every_page_of_the_menu(language, chat, fox):
    chat.telegram.add_bot(chat.place, admin=True)
    chat.say(fox, "/dragon quick")
    for place in (chat, chat.private(fox)):
        every_page(place, fox)


def test_a_duel_and_its_replay(language, chat, fox, crane, client):
    chat.start_dragon(fox, crane, "quick")
    for _ in range(2):
        chat.play_turn(random.Random(1))
    arena = {
        "c4": Dragon(Side.SOUTH, Element.FIRE, 3),
        "e4": Dragon(Side.SOUTH, Element.METAL, 4),
        "c5": Dragon(Side.NORTH, Element.WATER, 1),
    }
    set_position(chat, arena=arena)
    mover = chat.mover
    for move in (":e4", ":", ":c4", ":c4xc5"):
        panel = chat.panel(mover)
        chat.tap(mover, next(b for b in panel.buttons if b.data.endswith(move)), on=panel)
    chat.tap(mover, said(language, "👁 My hand"))
    chat.tap(mover, said(language, "🏳 Resign"))
    question = chat.panel(mover)
    chat.tap(mover, next(b for b in question.buttons if "yield" in (b.data or "")), on=question)
    assert chat.over and "🏆" in chat.board.text
    check_replay(client, chat.match, language)


def test_the_crowded_buttons_of_games_with_the_computer(language, chat, fox):
    chat.say(fox, "/dice")
    chat.tap(fox, "🤖")
    assert chat.board.button("➖")
    chat.say(fox, "/dragon easy")
    assert len(chat.panel(fox).keyboard[-1]) == 3
    assert len(chat.private(fox).say(fox, "/hand").keyboard[-1]) == 3


def test_the_rules_settings_and_help(language, chat, fox, carp):
    for guide, pages in (("dice", 4), ("dragon", 9)):
        chat.say(fox, "/rules")
        for page in range(1, pages + 1):
            tap_last(chat, fox, f"{guide}:{page}")
        assert f"{pages}/{pages}" in chat.messages()[-1].text
    settings = chat.say(carp, "/settings")
    for button in settings.buttons:
        chat.tap(carp, on=settings, data=button.data)
    for command in ("/start", "/help", "/privacy", "/forgetme", "/dice 1 2", "/dice 1s", "/learn"):
        assert chat.say(fox, command)


def test_setting_up_a_weekly_tournament(language, chat, carp):
    def tap(*labels):
        for label in labels:
            chat.tap(carp, said(language, label), on=chat.messages()[-1])

    chat.say(carp, "/tournament")
    chat.tap(carp, data="setup", on=chat.messages()[-1])
    tap("🏆 New tournament", "⏱", "↩️ Back", "🔁 Every week", "Tomorrow", "20:00", "✅ Open it")
    chat.wait_for(lambda: chat.messages()[-1].photo)
    tap("⚙️ Manage…", "🚫 Cancel…")


def test_the_lesson_and_then_the_computer(language, chat, fox):
    alone = chat.private(fox)
    lesson = alone.say(fox, "/learn")
    for exercise in COURSE:
        attempt = Attempt.at(exercise)
        while attempt.task:
            attempt = attempt.after(min(attempt.options, key=attempt.task.objection))
        alone.tap(fox, on=lesson, data=f"learn:{exercise.name}:{','.join(attempt.moves)}")
        with translation.override(language):
            moral = str(exercise.moral)
        assert plain(moral) in alone.messages()[-1].text
    tap_last(alone, fox, "learn:tips")
    tap_last(alone, fox, "easy:quick")
    assert alone.match.friendly and len(alone.messages()) == 2


def test_a_group_has_one_language_and_each_player_their_own_in_private(chat, fox, crane, tiger):
    fox.language_code, crane.language_code, tiger.language_code = "ja", "vi", "fr"
    chat.say(fox, "/points")
    Group.objects.update(language="ja")
    chat.say(fox, "/dragon")
    assert chat.tap(crane, "参加").text == "Bạn đã có chỗ."
    assert chat.tap(tiger, "手札").text == "You are not playing in this match."
    assert "Bài của bạn" in chat.panel(crane).text and "手札" in chat.panel(fox).text
    assert "五行ドラゴン" in chat.board.text
    assert "どのゲーム" in chat.say(crane, "/rules").text
    tap_last(chat, crane, "dice:1")
    assert "しょんべん" in chat.messages()[-1].text

    alone = chat.private(crane)
    assert "Bài của bạn" in alone.say(crane, "/hand").text
    player = chat.match.seat_of(crane.id).player
    Notice.objects.create(kind=NoticeKind.TURN, player=player, match=chat.match, turn=1)
    chat.rest()
    assert "đến lượt bạn trong Rồng Ngũ Hành" in alone.messages()[-1].text


def test_changing_the_language_redraws_live_matches(chat, fox, crane, carp):
    chat.start_dice(fox, crane)
    chat.start_dragon(fox, crane)
    before = chat.messages()
    chat.tap(carp, on=chat.say(carp, "/settings"), data="set:language:vi")
    dice, duel = map(chat.telegram.current, before)
    assert "làm cái" in dice.text and dice.button("Gieo")
    assert "Rồng Ngũ Hành" in duel.text and duel.button("Lượt tôi")
    assert duel.photo != before[1].photo


def test_a_dead_replay_link_is_explained_in_the_browsers_language(client, db):
    answer = client.get("/replay/nothing/", headers={"Accept-Language": "vi-VN,en;q=0.5"})
    assert answer.status_code == 404 and "Không có bản xem lại" in answer.content.decode()
