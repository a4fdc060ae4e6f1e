"""A finished match's record, as a file."""

from django.conf import settings
from django.utils.translation import gettext

from bot.screens.scene import commitment_line
from bot.screens.screen import Button, Document, Screen
from bot.screens.text import fill, paragraphs
from core.games.records import dumps
from core.models import Match
from core.services import records


def proof_screen(match: Match) -> Screen:
    name = records.file_name(match)
    about = gettext(
        "🧾 The record of <b>%(match)s</b>, with its secret and every move. "
        "Anyone can check it: <code>dragonbowl verify %(file)s</code>"
    )
    page = Button(gettext("▶️ Replay"), url=f"{settings.PUBLIC_URL}/replay/{match.slug}/")
    return Screen(
        paragraphs(fill(about, match=match, file=name), commitment_line(match)),
        [[page]] if settings.PUBLIC_URL else [],
        document=Document(name, dumps(records.record_of(match)).encode()),
    )
