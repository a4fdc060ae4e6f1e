"""/bar and /unbar."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max
from django.utils.translation import gettext

from bot.routing import people
from bot.routing.interaction import Interaction
from bot.ui.refusals import UserError
from bot.ui.screen import Holds, Screen, button, rows
from bot.ui.text import fill, joined, name_of, names_of
from core.competitions.tournaments import entries
from core.matches import permissions
from core.models import Player, Status
from core.models.venue import with_board
from core.moderation import group_admin
from core.refusals import Refused, Why

OFFERED = 20
OFFERED_FOR = timedelta(minutes=10)


def bar(interaction: Interaction) -> None:
    player = _chosen(interaction)
    group = interaction.group
    if player is None:
        seated = Player.objects.filter(seats__match__group=group).exclude(telegram_id=None)
        others = seated.exclude(bars__group=group).exclude(telegram_id=interaction.user.id)
        latest = others.annotate(last=Max("seats__match")).order_by("-last", "pk")
        how = gettext("Whom should I bar? Send /bar @name, or /bar as a reply to their message.")
        _offer(interaction, "bar", how, list(latest[:OFFERED]))
        return
    group_admin.bar(group, player, interaction.asker)
    in_chat = group.matches.filter(with_board(), status=Status.LIVE)
    playing = in_chat.filter(seats__player=player, seats__left=False)
    with interaction.chat_language():
        barred = gettext("🚫 %(name)s is barred from this group's games.")
        goes_on = gettext("Matches under way go on. /remove takes a player out of one.")
        stays = gettext("They stay in a tournament that has started.")
        notes = goes_on * playing.exists(), stays * entries.is_in_running(group, player)
        text = joined([fill(barred, name=name_of(player)), *notes])
        interaction.show(Screen(text, [[button(gettext("↩️ Lift the bar"), "unbar", player.pk)]]))


def unbar(interaction: Interaction) -> None:
    player = _chosen(interaction)
    if player is None:
        barred = list(group_admin.barred(interaction.group)[:OFFERED])
        if not barred:
            raise UserError(gettext("No one is barred here."))
        how = gettext("Whose bar should I lift? For anyone else, send /unbar @name or as a reply.")
        _offer(interaction, "unbar", how, barred)
        return
    if not group_admin.unbar(interaction.group, player, interaction.asker):
        raise UserError(gettext("%(name)s is not barred here.") % {"name": name_of(player)})
    with interaction.chat_language():
        lifted = fill(gettext("%(name)s is no longer barred."), name=name_of(player))
        interaction.show(Screen(lifted))


def _chosen(interaction: Interaction) -> Player | None:
    interaction.need_group()
    permissions.require_admin(interaction.asker.admin)
    if not interaction.taps_a_choice:
        return people.take_named(interaction)
    # Button data can be forged, and must not tell the name of someone from elsewhere.
    for known_here in (
        {"bars__group": interaction.group},
        {"seats__match__group": interaction.group},
    ):
        if player := Player.objects.filter(pk=interaction.number(0), **known_here).first():
            return player
    raise Refused(Why.OLD_BUTTON)


def _offer(interaction: Interaction, verb: str, question: str, players: Sequence[Player]) -> None:
    named = zip(players, names_of(players, 16), strict=True)
    options = (button(name, verb, player.pk) for player, name in named)
    interaction.reply(Screen(fill(question), rows(options, 2), holds=Holds(at_most=OFFERED_FOR)))
