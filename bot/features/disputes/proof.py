"""A finished match's record, as a file."""

from django.utils.translation import gettext

from bot.ui.scene import commitment_line, replay_buttons
from bot.ui.screen import Document, Screen
from bot.ui.text import fill, paragraphs
from core.games.records import dumps
from core.matches import records
from core.models import Match


def proof_screen(match: Match, chat_id: int) -> Screen:
    if not records.may_go_to(match, chat_id):
        why = gettext(
            "I cannot send the record of <b>%(match)s</b>. It is an older match, whose chance was "
            "drawn with a number that holds a player's Telegram id."
        )
        return Screen(fill(why, match=match), replay_buttons(match))
    name = records.file_name(match)
    about = gettext(
        "🧾 The record of <b>%(match)s</b>, with its secret and every move. "
        "Anyone can check it: <code>dragonbowl verify %(file)s</code>"
    )
    return Screen(
        paragraphs(fill(about, match=match, file=name), commitment_line(match)),
        replay_buttons(match),
        document=Document(name, dumps(records.record_of(match)).encode()),
    )
