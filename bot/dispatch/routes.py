"""Which handler takes which command or button."""

from functools import partial

from bot.features import rules, settings, setup
from bot.features.disputes import handlers as disputes
from bot.features.finding import handlers as finding
from bot.features.finding import invitations
from bot.features.groups import bars, group_admin
from bot.features.help import handlers as help_
from bot.features.help import pages
from bot.features.lobby import board, games, opening, seats, subscribing
from bot.features.privacy import handlers as privacy
from bot.features.puzzles import handlers as puzzles
from bot.features.reviews import handlers as reviews
from bot.features.seasons import handlers as seasons
from bot.features.sharing import handlers as sharing
from bot.features.standings import handlers as standings
from bot.features.standings import top
from bot.features.tournaments import handlers as tournaments
from bot.features.tournaments import managing, planning, watching
from bot.games.frontend import Frontend
from bot.games.registry import FRONTENDS
from bot.routing import needs
from bot.routing.interaction import Interaction
from bot.routing.parsing import REPLY, TALK
from bot.routing.route import Route, Topics, at_a_match


def commands_of(frontend: Frontend) -> dict[str, Route]:
    opens = Route(partial(opening.command, frontend.policy.name), needs=needs.to_open)
    return {frontend.presentation.short_name: opens, **at_a_match(frontend.commands)}


_UNKNOWN = Route(help_.unknown, in_any_group=True, topics=Topics.ANY)

_AT_A_MATCH = {
    "join": Route(seats.join, like_a_tap=True, needs=needs.to_join),
    "leave": Route(seats.leave, like_a_tap=True, never_stale=True),
    "go": Route(seats.go, like_a_tap=True, needs=needs.to_start),
    "board": Route(board.board),
    "dispute": Route(disputes.command, needs=needs.to_dispute, in_any_group=True, never_stale=True),
    "proof": Route(disputes.proof, in_any_group=True),
    "cancel": Route(group_admin.cancel, needs=needs.to_cancel),
    "remove": Route(group_admin.remove, needs=needs.rank),
}

COMMANDS = {
    **{
        name: route
        for frontend in FRONTENDS.values()
        for name, route in commands_of(frontend).items()
    },
    **at_a_match(_AT_A_MATCH),
    "start": Route(help_.start, personal=True),
    "help": Route(help_.help_, personal=True),
    "games": Route(games.command, personal=True),
    "notify": Route(subscribing.command),
    "find": Route(finding.find),
    "avoid": Route(finding.avoid),
    "points": Route(standings.points),
    "top": Route(top.command),
    "season": Route(seasons.command, needs=needs.rank),
    "tournament": Route(tournaments.command, needs=needs.rank),
    "champions": Route(seasons.champions),
    "stats": Route(standings.stats, personal=True),
    "rates": Route(standings.rates, personal=True),
    "rules": Route(rules.command, personal=True),
    "puzzle": Route(puzzles.command, personal=True),
    "settings": Route(settings.command, needs=needs.rank, topics=Topics.ANY),
    "bar": Route(bars.bar, needs=needs.rank),
    "unbar": Route(bars.unbar, needs=needs.rank),
    "privacy": Route(privacy.explain, in_any_group=True, personal=True),
    "forgetme": Route(privacy.ask_again, in_any_group=True),
    REPLY: Route(help_.reply, in_any_group=True, never_stale=True, topics=Topics.ANY),
    TALK: _UNKNOWN,
}

TAPS = {
    **{verb: route for frontend in FRONTENDS.values() for verb, route in frontend.taps.items()},
    **{f"/{name}": pages.by_button(COMMANDS[name]) for name in pages.TAPPED_COMMANDS},
    "menu": Route(pages.tap, personal=True),
    "length": Route(seats.switch_length),
    "open": Route(opening.from_button, needs=needs.to_open),
    "rematch": Route(opening.rematch, needs=needs.to_reopen),
    "join": Route(seats.join, needs=needs.to_join),
    "leave": Route(seats.leave, never_stale=True),
    "go": Route(seats.go, needs=needs.to_start),
    "games": Route(games.turn_page),
    "notify": Route(subscribing.tap, needs=needs.membership),
    "enter": Route(games.enter),
    "more": Route(seats.add_computer),
    "fewer": Route(seats.remove_computer),
    "find": Route(finding.find),
    "invite": Route(invitations.invite),
    "accept": Route(invitations.accept),
    "decline": Route(invitations.decline),
    "ready": Route(invitations.ready),
    "challenge": Route(sharing.challenge),
    "share": Route(sharing.send_to_forward),
    "again": Route(finding.rematch),
    "avoid": Route(finding.avoid),
    "unavoid": Route(finding.take_back),
    "top": Route(top.tap),
    "season": Route(seasons.tap, needs=needs.rank),
    # A group that is taken off the list can still leave, watch or cancel the one that it has.
    "cup": Route(tournaments.tap, needs=tournaments.needs, in_any_group=True),
    "plan": Route(planning.tap, unlimited=True, needs=needs.rank),
    "manage": Route(managing.tap, unlimited=True, needs=needs.rank, in_any_group=True),
    "setup": Route(setup.tap, needs=needs.rank),
    "present": Route(tournaments.claim, unlimited=True, never_stale=True),
    "watch": Route(watching.tap),
    "puzzle": Route(puzzles.tap),
    "review": Route(reviews.tap, personal=True),
    "rules": Route(rules.tap, personal=True),
    "dispute": Route(disputes.tap, needs=needs.to_dispute, in_any_group=True, never_stale=True),
    "settings": Route(settings.page, unlimited=True, needs=needs.rank),
    "set": Route(settings.choose, unlimited=True, needs=needs.rank),
    "cancel": Route(group_admin.cancel, needs=needs.to_cancel),
    "remove": Route(group_admin.remove, needs=needs.rank),
    "bar": Route(bars.bar, needs=needs.rank),
    "unbar": Route(bars.unbar, needs=needs.rank),
    "forget": Route(privacy.decide, in_any_group=True),
}


def personal_commands() -> set[str]:
    return {name for name, route in COMMANDS.items() if route.personal}


def find(interaction: Interaction) -> Route:
    return (TAPS if interaction.tap_id else COMMANDS).get(interaction.verb, _UNKNOWN)
