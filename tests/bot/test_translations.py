"""The catalogues, against the texts that the source holds now."""

import ast
import re
import unicodedata
from collections import Counter
from functools import cache
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.utils import translation

from bot.features.help import menu
from bot.features.lobby.terms import read_terms
from bot.features.rules import guides, page_screen, pages_of
from bot.games.dragon.lesson.course import COURSE
from bot.games.dragon.lesson.exercise import Attempt
from bot.games.dragon.lesson.screens import Visit, lesson_screen
from bot.locale import catalogues
from bot.locale.__main__ import main
from bot.locale.catalogues import forms
from bot.locale.extracting import KEYWORDS, ROOT, SOURCES, marked_texts
from bot.ui.text import ANSWER_LIMIT, CAPTION_LIMIT, NAME_LIMIT, length, plain
from core.models import GameName, RateVersion
from core.pictures import lettering
from tests.journeys.test_lesson import attempts

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
MEND = "run `python -m bot.locale`"
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%|%")
TAG = re.compile(r"<[^<>]*>|[<>&]")
# Telegram links a command only where no letter touches it.
COMMAND = re.compile(r"(?<![\w</])/(?:[a-z]+|%\(command\)s)(?!\w)")
EXAMPLE = re.compile(r"(?:/(dice|dragon)|: %\(command\)s) ([^<\n.]+)(?:</code>|\.?$)")
# Any text of these may be the answer to a tap.
ANSWERING = (
    "bot/ui/refusals.py",
    "bot/features/disputes/screens.py",
    *(
        path.relative_to(ROOT).as_posix()
        for path in ROOT.glob("bot/**/*.py")
        if re.search(r"\b(Interaction|UserError)\b", path.read_text(encoding="utf-8"))
    ),
)
DRAWN = (
    "core/games/dragon/pictures/",
    "core/games/chinchirorin/pictures/",
    "core/games/covers.py",
    "core/competitions/tournaments/picture.py",
)
# Besides the pictures' own words, they draw these in place of a player's name.
NAMES_DRAWN = ("You", "Teacher", "Former player", "Computer")

source = cache(marked_texts)
catalogue = cache(catalogues.read)


@pytest.fixture(params=LANGUAGES)
def language(request):
    with translation.override(request.param):
        yield request.param


def keyed(texts):
    return {(text.context, *forms(text.id)): text for text in texts if text.id}


def pairs(language, within=("",)):
    """Each English text of those files with its translation."""
    assert all((ROOT / place).exists() for place in within)
    translated = keyed(catalogue(language))
    found = [
        (key[-1], form)
        for key, text in keyed(source()).items()
        if key in translated and any(place.startswith(within) for place, _ in text.locations)
        for form in forms(translated[key].string)
        if form
    ]
    assert found
    return found


def differing(language, pattern, count=Counter):
    return [
        theirs
        for ours, theirs in pairs(language)
        if count(pattern.findall(ours)) != count(pattern.findall(theirs))
    ]


def test_each_language_on_offer_has_a_catalogue():
    assert catalogues.languages() == sorted(LANGUAGES)


def test_every_text_is_translated_and_none_is_fuzzy(language):
    assert not keyed(source()).keys() - keyed(catalogue(language)).keys(), MEND
    assert not [text.id for text in catalogues.unfinished(catalogue(language))]


def test_no_translation_outlives_its_text(language):
    assert not keyed(catalogue(language)).keys() - keyed(source()).keys(), MEND
    assert not catalogue(language).obsolete, MEND


def test_django_serves_our_translations_and_not_its_own_or_stale_ones(language):
    for (context, text, *plural), ours in keyed(catalogue(language)).items():
        if plural:
            served = translation.ngettext(text, *plural, 2)
        else:
            served = translation.pgettext(context, text) if context else translation.gettext(text)
        assert served in forms(ours.string), MEND


def test_placeholders_are_kept_and_no_percent_sign_strays(language):
    assert not differing(language, PLACEHOLDER, count=set)


def test_tags_are_kept_and_well_formed(language):
    assert not differing(language, TAG)
    for ours, theirs in pairs(language):
        if "</" in ours:
            ElementTree.fromstring(f"<text>{theirs}</text>")


def test_commands_are_kept_and_can_be_tapped(language):
    assert not differing(language, COMMAND)


def test_squares_cards_and_dragons_in_the_lesson_are_kept(language):
    piece = re.compile(r"(?<![A-Za-z])[a-i][1-9]|[🌳🔥⛰🪙💧][1-9]")
    assert not differing(language, piece, count=set)


def test_example_commands_mean_what_the_english_ones_do(language):
    def meant(text):
        return [
            read_terms(GameName.CHINCHIRORIN if game == "dice" else GameName.DRAGON, words.split())
            for game, words in EXAMPLE.findall(text.replace("%(example)d", "50"))
        ]

    examples = [
        (ours, theirs)
        for ours, theirs in pairs(language)
        if re.search(r"(<code>|: |Try )(/dice|/dragon|%\(command\)s) ", ours)
    ]
    assert len(examples) >= 5
    for ours, theirs in examples:
        assert meant(theirs) == meant(ours) != []


def test_accents_are_composed(language):
    assert all(unicodedata.is_normalized("NFC", theirs) for _, theirs in pairs(language))


def test_the_font_has_every_letter_that_pictures_draw(language):
    names = [pair for pair in pairs(language) if pair[0].startswith(NAMES_DRAWN)]
    drawn = pairs(language, DRAWN) + [pair for pair in names if "." not in pair[0]]
    letters = {letter for _, theirs in drawn for letter in unicodedata.normalize("NFKC", theirs)}
    assert not {letter for letter in letters - {" "} if lettering.drawable(letter) != letter}


def test_answers_to_taps_fit_with_the_longest_names(language):
    def at_its_longest(text):
        return PLACEHOLDER.sub(lambda found: "8" * (NAME_LIMIT if found[0][-1] == "s" else 9), text)

    answers = [at_its_longest(theirs) for _, theirs in pairs(language, ANSWERING)]
    assert not [answer for answer in answers if length(answer) > ANSWER_LIMIT]


def test_no_text_is_longer_than_a_caption(language):
    assert not [theirs for _, theirs in pairs(language) if length(plain(theirs)) > CAPTION_LIMIT]


def test_the_menus_and_descriptions_fit(language):
    long, short = menu.descriptions()
    assert length(long) <= 512 and length(short) <= 120
    assert all(length(text) <= 256 for _, texts in menu.menus() for text in texts.values())


def test_every_caption_and_hint_of_the_lesson_fits(language):
    for attempt in (each for exercise in COURSE for each in attempts(Attempt.at(exercise))):
        assert length(plain(lesson_screen(attempt, Visit("bot")).text)) <= CAPTION_LIMIT
        for move in attempt.options:
            assert length(f"💡 {attempt.task.objection(move)}") <= ANSWER_LIMIT


def test_the_rules_fit_their_captions_and_no_word_in_a_picture_is_cut(language, db, monkeypatch):
    fit, fitted = lettering._fitted, {}

    def noting(text, size, width):
        fitted[text], size = fit(text, size, width)
        return fitted[text], size

    monkeypatch.setattr(lettering, "_fitted", noting)
    for guide in guides():
        pages = pages_of(guide, RateVersion.objects.earliest("pk"), 1_000_000)
        for number, page in enumerate(pages, start=1):
            assert length(plain(page_screen(guide, pages, number, "bot").text)) <= CAPTION_LIMIT
            page.picture.draw()
    lesson_screen(Attempt.at(COURSE[0]), Visit("bot")).picture.draw()
    assert fitted and list(fitted) == list(fitted.values())


def test_the_command_merges_new_reworded_and_removed_texts(tmp_path, capsys):
    code, page = tmp_path / "bot/words.py", tmp_path / "admin_site/templates/replay/page.html"
    for path in (code, page):
        path.parent.mkdir(parents=True)
    code.write_text('gettext("Throw the dice"); _("Gone"); pgettext_lazy("element", "Fire")')
    page.write_text("  <p>\n {% blocktranslate %}{{ n }}% fair{% endblocktranslate %}</p>")
    assert main(["ko"], tmp_path) == 1
    po = catalogues.path_of("ko", tmp_path)
    po.write_text(re.sub(r'(msgid "(.+)"\nmsgstr )""', r'\1"ko \2"', po.read_text()))
    assert main([], tmp_path) == 0
    assert b"ko %(n)s%% fair" in po.with_suffix(".mo").read_bytes()

    code.write_text('gettext("Throw the dice!"); _("Brand new"); pgettext_lazy("element", "Fire")')
    capsys.readouterr()
    assert main([], tmp_path) == 1
    assert capsys.readouterr().out.splitlines() == [
        "ko: 4 texts, 2 to translate or review",
        "  fuzzy: 'Throw the dice!'",
        "  new: 'Brand new'",
    ]
    assert "Gone" not in po.read_text() and "ko Fire" in po.read_text()


def test_no_text_is_marked_inside_an_f_string():
    """On Python 3.11 the extractor does not look there."""
    hidden = [
        f"{path.relative_to(ROOT)}:{call.lineno}"
        for pattern in SOURCES
        if pattern.endswith(".py")
        for path in ROOT.glob(pattern)
        for field in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(field, ast.FormattedValue)
        for call in ast.walk(field)
        if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] in KEYWORDS
    ]
    assert hidden == []
