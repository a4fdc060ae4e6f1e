"""Throwing the dice."""

from django.utils.translation import gettext

from bot.games.chinchirorin.chat.news import own_result, settled_without
from bot.games.chinchirorin.chat.rounds import latest_rounds
from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from bot.routing.seat import decision_seen, make_move
from bot.ui.text import names_of
from core.games.chinchirorin.policy import POLICY
from core.games.chinchirorin.rules.rounds import THROW
from core.games.registry import view_of
from core.models import Match
from core.refusals import Refused, Why


def throw(interaction: Interaction) -> None:
    if interaction.tap_id:
        match_id = match_lookup.tapped(interaction)
    else:
        tables = match_lookup.open_here(interaction).filter(game=POLICY.name)
        match_id = match_lookup.the_one(
            interaction, match_lookup.own(interaction, tables), tables[:1]
        )
    made = make_move(interaction, match_id, POLICY.name, decision_seen(interaction), THROW)
    if interaction.tap_id and not made.moves:
        interaction.tell(gettext("✓ Your throw is in. It is played if and when your go comes."))
    elif interaction.tap_id:
        names = names_of(made.match.seated)
        # Whoever leaves with this round is logged before its last throw.
        go = next(move for move in made.moves if move.move == THROW)
        interaction.tell(own_result(go.events[0], names))


def why_too_late(interaction: Interaction, refusal: Refused) -> str:
    """What the round paid, if the button was made for one that the banker has settled."""
    seen = interaction.word(1)
    if refusal.why not in (Why.OLD_BUTTON, Why.MATCH_OVER) or not seen.isdecimal():
        return ""
    match = Match.objects.filter(pk=interaction.about or 0, game=POLICY.name).first()
    return what_it_paid(match, interaction.user.id, int(seen)) if match else ""


def what_it_paid(match: Match, telegram_id: int, seen: int) -> str:
    """Empty unless the decision `seen` was in a round that the banker's hand settled."""
    seat = match.seat_of(telegram_id)
    if match.voided_at or not (seat and (rounds := latest_rounds(match))):
        return ""
    current = view_of(match).round if match.is_open else rounds[-1].number
    # Such a round takes one decision, so a run of them can be counted back.
    number = current - (match.round_decision - seen)
    since = [each for each in rounds if each.number >= number]
    if not since or not all(each.settled_by_banker for each in since if each.number < current):
        return ""
    played = since[0]
    if played.number != number or not played.settled_by_banker or seat.number == played.banker:
        return ""
    return settled_without(seat.number, played) if seat.number in played.gains else ""
