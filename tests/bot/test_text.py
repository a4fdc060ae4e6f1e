from bot.ui.text import fill, joined, tagged


def test_a_players_words_stay_words_however_they_are_set():
    typed, safe = "<i>&", "&lt;i&gt;&amp;"
    assert tagged("b", typed) == f"<b>{safe}</b>"
    assert fill("<b>%(name)s</b>", name=typed) == f"<b>{safe}</b>"
    assert joined([typed, tagged("b", typed)], " ") == f"{safe} <b>{safe}</b>"
