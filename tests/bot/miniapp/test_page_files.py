"""What must hold of the page's files, which have no build step to find a loose end."""

import gzip
import json
import posixpath
import re
from pathlib import Path

import pytest
from django.utils import translation

import bot.miniapp
from bot.games.chinchirorin.live.board import LIVE_BOARD as DICE
from bot.games.dragon.live.board import LIVE_BOARD as DRAGON
from bot.miniapp.page_json import page_json, page_words

BOARDS = {"chinchirorin": DICE, "dragon": DRAGON}
SHELL = Path(bot.miniapp.__file__).with_name("static")
INDEX = (SHELL / "index.html").read_text()
# Words that the shell asks each game for.
OF_EACH_GAME = {"tagline", "quit", "quit_question"}

every_game = pytest.mark.parametrize("game", BOARDS)


def served(folder, under=""):
    files = (path for path in folder.rglob("*") if path.suffix in (".js", ".css", ".svg"))
    return {under + path.relative_to(folder).as_posix(): path.read_text() for path in files}


def files_of(game):
    return served(SHELL) | served(BOARDS[game].static, f"games/{game}/")


def test_the_index_asks_at_once_for_all_that_a_board_needs_and_for_no_menu():
    needed = {name: text for name, text in served(SHELL).items() if not name.startswith("menus/")}
    assert set(re.findall(r'"static/([^"]+)"', INDEX)) == needed.keys()
    assert not [name for name, text in needed.items() if 'from "./menus/' in text]


def test_the_shell_names_no_game():
    for name, text in served(SHELL).items():
        assert not re.search(rf"\b({'|'.join(BOARDS)}|dice)\b", text, re.IGNORECASE), name


@every_game
def test_every_import_names_something_that_its_file_exports(game):
    files = files_of(game)
    imports = [
        (posixpath.normpath(posixpath.join(posixpath.dirname(name), source)), each)
        for name, text in files.items()
        for names, source in re.findall(r'port \{([^}]+)\} from "([^"]+)"', text)
        for each in re.findall(r"\w+", names)
    ]
    assert len(imports) > 50
    for source, name in imports:
        exported = rf"export(?: async)? (?:const|class|function\*?) {name}\b"
        assert re.search(rf"{exported}|export ?\{{[^}}]*\b{name}\b", files[source]), (source, name)


@every_game
def test_every_word_that_a_script_asks_for_is_sent(game):
    own = BOARDS[game].words().keys()
    asked = {key for text in files_of(game).values() for key in re.findall(r'\bt\("(\w+)"', text)}
    assert len(asked) > 40
    assert not (asked | OF_EACH_GAME) - own - page_words().keys()
    assert not own & page_words().keys()


@every_game
def test_nothing_is_loaded_from_another_host_or_written_inline(game):
    for name, text in (files_of(game) | {"index.html": INDEX}).items():
        assert not re.search(r"https?://(?!www\.w3\.org/)", text), name
    assert not re.search(r"<style| style=| on\w+=|<script(?![^>]* src=)", INDEX)


@every_game
def test_a_first_board_weighs_under_250_kb(game):
    with translation.override("ja"):
        texts = [INDEX, json.dumps(page_json(BOARDS)), *files_of(game).values()]
    assert sum(len(gzip.compress(text.encode())) for text in texts) < 250_000


def test_the_page_is_sent_in_the_active_language():
    with translation.override("vi"):
        page = page_json(BOARDS)
    dragon = page["games"]["dragon"]
    assert (page["language"], page["words"]["your_turn"]) == ("vi", "Lượt của bạn")
    assert (dragon["title"], dragon["words"]["fire"]) == ("Rồng Ngũ Hành", "Hỏa")
    assert ("easy", "Dễ") in dragon["options"][0]["choices"]
    assert "board.js" in dragon["scripts"] and "arena.css" in dragon["styles"]
