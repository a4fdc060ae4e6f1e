import pytest
from django.utils import translation

from bot.features import rules
from core.games.chinchirorin.pictures.pay_table import draw_pay_table
from core.games.chinchirorin.rates import pay_table_of
from core.games.dragon.pictures.combat_chart import draw_combat_chart
from core.models import Group, RateCard, RateVersion
from tests.core.pictures.positions import pixels


def read_on(chat, member):
    """The guide's pages from the one shown to the last."""
    pages = [chat.messages()[-1]]
    while onward := [button for button in pages[-1].buttons if button.text.endswith("▶️")]:
        chat.tap(member, onward[0], on=pages[-1])
        pages.append(chat.messages()[-1])
    return pages


@pytest.mark.parametrize(("game", "count"), [("Chinchirorin", 4), ("Five Elements", 9)])
def test_a_guide_is_paged_in_one_message_with_a_picture_on_every_page(chat, fox, game, count):
    contents = chat.say(fox, "/rules")
    chat.tap(fox, game, on=contents)
    pages = read_on(chat, fox)
    assert len({page.photo for page in pages} - {None}) == len(pages) == count
    assert all(f"{n}/{count}" in page.text for n, page in enumerate(pages, start=1))

    chat.tap(fox, "Back", on=pages[-1])
    assert chat.messages()[-1].text == pages[-2].text
    chat.tap(fox, "Back", on=pages[0])
    assert [message.text for message in chat.messages()] == [contents.text]
    chat.tap(fox, "Play", on=pages[-1])
    assert game in chat.board.text


def test_the_command_can_name_a_game(chat, fox):
    for words, found in [("dice", "banker"), ("DRAGON", "five towers"), ("chess", "Which game")]:
        assert found in chat.say(fox, f"/rules {words}").text


def test_the_guides_show_the_groups_own_rates_and_the_combat_chart(chat, fox):
    chat.say(fox, "/rules dice")
    card = RateCard.objects.create(name="High stakes")
    own = RateVersion.objects.create(
        card=card, number=1, triple_1=25, five_towers=7, full_card_rounds=33
    )
    Group.objects.update(rate_card=card, default_rate=40)

    pay = read_on(chat, fox)[2]
    assert "×25" in pay.text and "40" in pay.text
    assert pixels(pay.photo) == pixels(draw_pay_table(pay_table_of(own, 40)))
    chat.say(fox, "/rules dragon")
    pages = read_on(chat, fox)
    *_, combat, end, stakes, _ = pages
    assert pixels(combat.photo) == pixels(draw_combat_chart())
    assert "×7" in stakes.text and "Full game: up to 33 card rounds" in end.text
    whole = "".join(page.text for page in pages)
    assert whole.count("some rulings are ours") == 1 and "†" not in whole
    assert "Full game: up to 33 card rounds" in chat.say(fox, "/rates").text


def test_a_message_stays_when_its_rules_button_is_tapped(chat, fox):
    welcome = chat.say(fox, "/start")
    chat.tap(fox, data="rules", on=welcome)
    kept, guide = chat.messages(fox)
    assert kept == welcome and guide.photo


def test_a_page_is_in_the_groups_language_whoever_turns_it(chat, fox, monkeypatch):
    guide = chat.say(fox, "/rules dice")
    Group.objects.update(language="vi")
    languages, pages_of = [], rules.pages_of

    def noting(*terms):
        languages.append(translation.get_language())
        return pages_of(*terms)

    monkeypatch.setattr(rules, "pages_of", noting)
    chat.tap(fox, "The bank", on=guide)
    assert languages == ["vi"]


def test_the_guide_reads_as_text_where_photos_are_forbidden(chat, fox):
    chat.telegram.forbid_photos(chat.place)
    chat.say(fox, "/rules dice")
    pages = read_on(chat, fox)
    assert "1-1-1" in pages[2].text
    assert len(chat.messages()) == 1


def test_forged_pages_are_refused_as_old_buttons(chat, fox):
    guide = chat.say(fox, "/rules")
    old = chat.tap(fox, on=guide, data="nonsense").text
    assert old
    for words in ["", "chess", "dice:0", "dice:5", "dice:-1", "dragon:x", "chess:1", "dice:1:1"]:
        assert chat.tap(fox, on=guide, data=f"rules:{words}").text == old, words
    assert chat.messages() == [guide]
