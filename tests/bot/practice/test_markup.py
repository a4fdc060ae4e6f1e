import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.practice.api.markup import parse_html
from bot.practice.entities import Entity, finish, to_html
from bot.practice.errors import ApiError


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("a<br>b", 'Unsupported start tag "br" at byte offset 1'),
        ("é < 2", 'Unsupported start tag "" at byte offset 3'),
        ("<b>a", 'Can\'t find end tag corresponding to start tag "b"'),
        ("a</b>", "Unexpected end tag at byte offset 1"),
        ("<b><i>a</b></i>", 'Unmatched end tag at byte offset 7, expected "</i>", found "</b>"'),
        ("<b", "Unclosed start tag at byte offset 0"),
        ("<span>a</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'),
    ],
)
def test_html_that_telegram_cannot_parse_is_refused(source, reason):
    with pytest.raises(ApiError) as error:
        parse_html(source)
    assert error.value.description == f"Bad Request: can't parse entities: {reason}"


def test_nested_tags_come_back_as_they_were_written():
    source = '<blockquote expandable><b><i>🐉</i></b></blockquote><a href="https://a.test/">b</a>'
    assert to_html(*finish(*parse_html(source))) == source


def test_only_four_named_references_are_known():
    assert parse_html("&lt;&gt;&amp;&quot;&#39;&#x41;&nbsp; &")[0] == "<>&\"'A&nbsp; &"


def test_commands_are_marked_after_trimming_except_in_code():
    text, entities = finish(*parse_html("\n 🎲 /go 1/2 <code>/no</code>"))
    assert text == "🎲 /go 1/2 /no"
    assert entities == (Entity("bot_command", 3, 3), Entity("code", 11, 3))


@settings(derandomize=True, deadline=None, database=None)
@given(st.text())
def test_any_escaped_text_comes_back_unchanged(text):
    assert parse_html(f"<b>{html.escape(text)}</b>")[0] == text
