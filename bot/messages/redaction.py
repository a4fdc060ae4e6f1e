"""Taking a forgotten player out of the messages that wait to be sent to others."""

import html
import re

from django.db.models import Q

from bot.models import QueuedMessage
from bot.ui.text import escaped
from core.models import Player
from core.privacy.mentions import MARK, Mentions
from core.privacy.redaction import groups_of, met_by

_TAG = re.compile("(<[^>]*>)")


def redact_queued(player: Player, mentions: Mentions) -> None:
    link = f'<a href="tg://user?id={player.telegram_id}">'
    groups = groups_of(player)
    told = Player.objects.filter(Q(pk__in=met_by(player)) | Q(subscriptions__group__in=groups))
    near = Q(chat_id__in=groups.values("chat_id")) | Q(chat_id__in=told.values("telegram_id"))
    for queued in QueuedMessage.objects.filter(near | Q(text__contains=link)):
        row = QueuedMessage.objects.filter(pk=queued.pk)
        file = bytes(queued.attachment or b"").decode(errors="replace") if queued.file_name else ""
        if mentions.without_names(file) != file:
            row.delete()
            continue
        text = _in_markup(re.sub(f"{re.escape(link)}.*?</a>", MARK, queued.text), mentions)
        buttons = [
            [[mentions.without_names(label), *rest] for label, *rest in line]
            for line in queued.buttons
        ]
        if (text, buttons) != (queued.text, queued.buttons):
            # A picture that is drawn for one message shows the same names as its words.
            drawn = not (queued.picture or queued.file_name)
            row.update(text=text, buttons=buttons, attachment=None if drawn else queued.attachment)


def _in_markup(markup: str, mentions: Mentions) -> str:
    parts = _TAG.split(markup)
    parts[::2] = [escaped(mentions.without_names(html.unescape(each))) for each in parts[::2]]
    return "".join(parts)
