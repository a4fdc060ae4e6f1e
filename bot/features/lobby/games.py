"""/games: a player's matches, and a way into each."""

from collections.abc import Sequence
from datetime import UTC, datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from bot.features.lobby.board import bring
from bot.games.registry import FRONTENDS
from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from bot.ui.links import board_link
from bot.ui.menu_buttons import back_to, menu_button
from bot.ui.screen import Button, Screen, button
from bot.ui.text import fill, joined, name_of, paragraphs, tagged
from core.finding import readiness
from core.games.registry import presentation_of
from core.matches import queued
from core.models import Group, Match, Offer, Player, Seat, Status
from core.models.matches import OPEN
from core.models.venue import with_board
from core.numbers import duration
from core.refusals import Refused, Why

A_PAGE = 15
# Of a match's other players.
NAMED = 2

_NEVER = datetime.max.replace(tzinfo=UTC)


def command(interaction: Interaction) -> None:
    interaction.reply(games_screen(interaction))


def turn_page(interaction: Interaction) -> None:
    """Only a private chat's list is long enough to have pages."""
    if not interaction.private:
        raise Refused(Why.OLD_BUTTON)
    interaction.show(back_to("home", games_screen(interaction, interaction.number(0))))


def enter(interaction: Interaction) -> None:
    if interaction.private:
        own = _matches_of(interaction.player, interaction.group)
        match = next((each for each in own if each.pk == interaction.number(0)), None)
    else:
        match = match_lookup.tapped_here(interaction)
    if match is None or not match.is_open:
        raise Refused(Why.MATCH_OVER)
    if not match.venue.in_group_chat:
        bring(interaction, match)
        return
    live = match.status == Status.LIVE
    if interaction.private and live and FRONTENDS[match.game].bring_panel(interaction, match):
        return
    bring(interaction, match)
    if interaction.private:
        where = gettext("The match is now at the bottom of %(group)s.")
        interaction.tell(where % {"group": name_of(match.group.title)}, alert=True)


def games_screen(interaction: Interaction, start: int = 0) -> Screen:
    player = interaction.player
    matches = _matches_of(player, interaction.group)
    if not matches:
        play = menu_button(gettext("▶️ Play"), "play")
        return Screen(fill(gettext("You have no match here.")), [[play]])
    start = start if start < len(matches) else 0
    shown = matches[start : start + A_PAGE]
    among = [seat for match in shown for seat in match.seated[: NAMED + 1]]
    labels = {m: _label(n, m, player, among) for n, m in enumerate(shown, start=start + 1)}
    title = tagged("b", gettext("Matches of %(name)s") % {"name": name_of(player)})
    lines = (_line(label, match, player, interaction.private) for match, label in labels.items())
    ways = [[_way_in(interaction, label, match)] for match, label in labels.items()]
    pages = [button("◀️", "games", max(start - A_PAGE, 0))] * (start > 0)
    pages += [button("▶️", "games", start + A_PAGE)] * (start + A_PAGE < len(matches))
    return Screen(paragraphs(title, joined(lines)), [*ways, pages] if pages else ways)


def _line(label: str, match: Match, player: Player, private: bool) -> str:
    place = name_of(match.group.title, 20) if private and match.venue.in_group_chat else ""
    return joined([label, place, _state(match, player)], " · ")


def _label(number: int, match: Match, player: Player, among: Sequence[Seat]) -> str:
    others = [seat for seat in match.seated if seat.player_id != player.pk]
    limit = 12 if len(others) > 1 else 20
    names = ", ".join(name_of(seat, limit, among) for seat in others[:NAMED])
    if (rival := match.challenged) and not others:
        names = name_of(rival.first_name if match.venue.among_strangers else rival, limit, among)
    game = presentation_of(match.game)
    return f"{number}. {game.icon} {names or game.title}" + "…" * (len(others) > NAMED)


def _state(match: Match, player: Player) -> str:
    offered = match.venue.by_offer and match.status == Status.LOBBY
    if offered and match.offer.kind == Offer.Kind.SEARCH:
        return gettext("looking for an opponent")
    if not _awaits(match, player):
        return gettext("not started") if match.status == Status.LOBBY else gettext("waiting")
    if match.status == Status.LOBBY:
        asked = readiness.awaited(match)
        return tagged("b", gettext("are you ready?") if asked else gettext("you are challenged"))
    turn = tagged("b", gettext("your turn"))
    if match.deadline is None or match.set_aside_at:
        return turn
    left = max(int((match.deadline - (match.unshown_since or timezone.now())).total_seconds()), 1)
    unit = 3600 if left >= 2 * 3600 else 60 if left >= 120 else 1
    return joined([turn, f"⏱ {duration(left // unit * unit)}"], " ")


def _way_in(interaction: Interaction, label: str, match: Match) -> Button:
    label = "👉 " * _awaits(match, interaction.player) + label
    if interaction.private:
        panel = FRONTENDS[match.game].private_panel_buttons(interaction.bot_name, match.pk)
        played_here = match.status == Status.LIVE and bool(panel)
    else:
        played_here = match.topic == interaction.topic
    link = "" if played_here else board_link(match)
    return Button(label, url=link) if link else button(label, "enter", match.pk)


def _awaits(match: Match, player: Player) -> bool:
    """Whether it is their turn, or a challenge to them."""
    if match.status == Status.LOBBY:
        return (readiness.awaited(match) or match.challenged) == player
    return any(seat.player_id == player.pk for seat in queued.awaited(match))


def _matches_of(player: Player, chat: Group) -> list[Match]:
    """A group's own or, in private, those anywhere. First come those that await the player."""
    seated = Match.objects.filter(status__in=OPEN, seats__player=player, seats__left=False)
    theirs = Match.objects.filter(Q(pk__in=seated) | Q(status=Status.LOBBY, challenged=player))
    if not chat.private:
        theirs = theirs.filter(with_board(), group=chat)

    def urgency(match: Match) -> tuple[bool, bool, datetime, int]:
        in_lobby = match.status == Status.LOBBY
        return not _awaits(match, player), in_lobby, match.deadline or _NEVER, match.pk

    return sorted(theirs.select_related("group", "challenged"), key=urgency)
