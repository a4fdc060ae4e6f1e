"""Watching a tournament's duels from private chat, which costs its group no messages."""

from dataclasses import replace

from django.utils.translation import gettext

from bot.features.tournaments import screens
from bot.games.registry import FRONTENDS
from bot.routing.interaction import Interaction
from bot.ui.board_links import public_link
from bot.ui.scene import Scene, heading, replay_buttons
from bot.ui.screen import Button, Screen, button, rows
from bot.ui.text import joined, paragraphs
from core.competitions.tournaments.overview import Overview
from core.models import Tournament, TournamentDuel
from core.refusals import Refused, Why


def list_duels(interaction: Interaction, slug: str) -> None:
    """The slug is given to the group's members only."""
    tournament = _tournament(slug)
    overview = Overview(tournament)
    called = screens.names(overview)
    duels = [
        button(" – ".join(called[seed] for seed in pairing.seeds), "watch", slug, match.pk, "new")
        for pairing, match in overview.live()
    ]
    ask = gettext("Which duel?") if duels else gettext("No duel is being played just now.")
    buttons = [*rows(duels, 2), *screens.page_buttons(tournament)]
    interaction.reply(Screen(paragraphs(screens.heading(tournament), ask), buttons))


def tap(interaction: Interaction) -> None:
    """`watch:SLUG` lists them. `watch:SLUG:MATCH` shows one as its group would see it."""
    slug = interaction.word(0)
    if not interaction.private:
        raise Refused(Why.OLD_BUTTON)
    if not interaction.word(1):
        list_duels(interaction, slug)
        return
    duels = TournamentDuel.objects.filter(pairing__tournament=_tournament(slug))
    if not (duel := duels.filter(match=interaction.number(1)).first()):
        raise Refused(Why.OLD_BUTTON)
    match = duel.match
    scene = Scene(match, interaction.bot_name)
    board = FRONTENDS[match.game].screen(scene)
    buttons = [[button(gettext("👀 Other duels"), "watch", slug)]]
    if match.is_open:
        # A board's own caption speaks to its players.
        board = replace(board, text=joined([heading(match), joined(scene.names, " – ")]))
        buttons[0].insert(0, button(gettext("🔄 Refresh"), "watch", slug, match.pk))
        if link := public_link(match):
            buttons.append([Button(gettext("📱 Watch it live"), url=link)])
    else:
        buttons += replay_buttons(match)
    send = interaction.reply if interaction.word(2) else interaction.show
    send(replace(board, buttons=buttons))


def _tournament(slug: str) -> Tournament:
    named = Tournament.objects.filter(slug=slug)
    if found := slug.isascii() and slug.isprintable() and named.first():
        return found
    raise Refused(Why.OLD_BUTTON)
