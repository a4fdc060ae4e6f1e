"""Points, leaders, records and rates."""

from django.utils.translation import gettext

from bot.handlers.ask import Ask, is_person
from bot.screens.rates import rates_screen
from bot.screens.refusals import Objection
from bot.screens.standings import points_screen, stats_screen, top_screen
from core.models import Player
from core.services import points as ledger
from core.services import rates as rate_cards
from core.services import stats as tallies
from core.services.corrections import corrections_of


def points(ask: Ask) -> None:
    ask.need_group()
    ask.reply(points_screen(ledger.standings(ask.group), ask.user.id))


def top(ask: Ask) -> None:
    ask.need_group()
    ask.reply(top_screen(ledger.standings(ask.group), tallies.best_rated(ask.group)))


def stats(ask: Ask) -> None:
    """One's own, or those of the person replied to."""
    other = ask.replied.from_user if ask.replied else None
    if other and is_person(other):
        player = Player.objects.filter(telegram_id=other.id).first() or Player(name=other.full_name)
    else:
        if ask.words:
            raise Objection(
                gettext("For someone's record, send /stats as a reply to their message.")
            )
        player = ask.player
    group = None if ask.private else ask.group
    record, corrections = tallies.record_of(player, group), corrections_of(player, group)
    listed = [each for each, _ in ledger.standings(group)] if group else []
    ask.reply(stats_screen(player, record, corrections, listed))


def rates(ask: Ask) -> None:
    version = rate_cards.in_force(ask.group)
    ask.reply(rates_screen(version, rate_cards.default_rate(ask.group, version)))
