"""What an admin can change about a tournament once it is open."""

from datetime import datetime

from django.utils.translation import gettext

from bot.features.tournaments import screens, time_picker
from bot.routing.interaction import Interaction
from bot.ui.screen import Button, Screen, button
from bot.ui.text import joined, paragraphs, tagged
from core.competitions.tournaments import entries, schedule
from core.matches import permissions
from core.models import Tournament
from core.refusals import Refused, Why


def tap(interaction: Interaction) -> None:
    """`manage:TOURNAMENT`, or `manage:TOURNAMENT:STEP` and then any words of the time picker."""
    interaction.need_group()
    admin, step = interaction.asker.admin, interaction.word(1)
    permissions.require_admin(admin)
    tournament = interaction.group.tournaments.filter(pk=interaction.number(0)).first()
    if tournament is None:
        raise Refused(Why.OLD_BUTTON)
    if tournament.is_over:
        raise Refused(Why.TOURNAMENT_OVER)
    if step in ("weekly", "once"):
        tournament = schedule.repeat(tournament.pk, admin, step == "weekly")
    with interaction.chat_language():
        if not step:
            interaction.reply(_panel(tournament))
        elif step == "when":
            interaction.show(_move(interaction, tournament))
        elif step == "cancel":
            interaction.show(screens.cancel_question(tournament))
        elif step == "done":
            interaction.show(Screen(_summary(tournament)))
        else:
            interaction.show(_panel(tournament))


def _move(interaction: Interaction, tournament: Tournament) -> Screen:
    def choice(label: str, *words: object) -> Button:
        return _step(label, tournament, "when", *words)

    entries.require_open(tournament)
    back = _step(gettext("↩️ Back"), tournament, "show")
    picked = time_picker.pick(interaction, 2, choice, [[back]])
    if not isinstance(picked, datetime):
        return picked
    moved = schedule.move(tournament.pk, interaction.asker.admin, picked)
    return Screen(paragraphs(_summary(moved), gettext("Those who have joined are told.")))


def _panel(tournament: Tournament) -> Screen:
    buttons = []
    if tournament.status == Tournament.Status.OPEN:
        buttons.append(_step(gettext("🕗 Start time…"), tournament, "when"))
    if tournament.is_weekly:
        buttons.append(_step(gettext("⏹ Stop repeating"), tournament, "once"))
    elif tournament.starts_at:
        buttons.append(_step(gettext("🔁 Every week"), tournament, "weekly"))
    last = [
        _step(gettext("🚫 Cancel…"), tournament, "cancel"),
        _step(gettext("✅ Done"), tournament, "done"),
    ]
    buttons.append(screens.new_tournament_button())
    return Screen(_summary(tournament), [*([each] for each in buttons), last])


def _summary(tournament: Tournament) -> str:
    return joined([tagged("b", f"⚙️ {tournament}"), screens.how_it_starts(tournament)])


def _step(label: str, tournament: Tournament, *words: object) -> Button:
    return button(label, "manage", tournament.pk, *words)
