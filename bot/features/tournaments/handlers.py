"""/tournament, its buttons, and the links that lead from them to private chat."""

from datetime import UTC, datetime

from django.utils import timezone
from django.utils.translation import gettext

from bot.features.tournaments import news, screens, watching
from bot.features.tournaments.reading import read_wish
from bot.messages import tournaments
from bot.routing.interaction import Answer, Interaction
from bot.routing.needs import Need
from bot.ui.screen import Screen, start_link
from bot.ui.text import fill
from core.competitions.tournaments import entries, organising, results
from core.competitions.tournaments.overview import Overview
from core.games.policy import Terms
from core.matches import direct_duels, permissions
from core.models import Tournament
from core.people import members
from core.refusals import Refused, Why

LINK = "cup"
_FOR_ADMINS = ("open", "drop", "start", "stop", "cancel", "keep")


def needs(interaction: Interaction) -> Need:
    if interaction.private:
        return Need.NOTHING
    return Need.RANK if interaction.word(0) in _FOR_ADMINS else Need.MEMBERSHIP


def command(interaction: Interaction) -> None:
    """Alone it brings the group's tournaments down. With words it opens one, or first shows
    the starting time that it has read."""
    interaction.need_group()
    group = interaction.group
    if interaction.words:
        now = timezone.localtime(timezone=group.zone)
        kind, terms, starts_at = read_wish(direct_duels.games()[0], interaction.words, now)
        admin, topic = interaction.asker.admin, interaction.topic
        if starts_at:
            proposal = organising.propose(group, kind, terms, admin, starts_at)
            interaction.reply(screens.open_question(proposal))
            return
        shown = [organising.open_tournament(group, kind, terms, admin, topic=topic)]
    elif not (shown := list(organising.unfinished(group))):
        interaction.reply(screens.usage_screen())
    for tournament in shown:
        if tournament.topic == interaction.topic:
            _put_up(interaction, tournament)
        else:
            interaction.reply(screens.tournament_screen(tournament))


def tap(interaction: Interaction) -> None:
    """`cup:STEP:TOURNAMENT`, or an answer to the question before one is opened."""
    if interaction.word(0) in ("open", "drop"):
        _answer_proposal(interaction)
        return
    step, tournament = interaction.word(0), _tournament(interaction, interaction.number(1))
    if step in _FOR_ADMINS and not interaction.private:
        _organise(interaction, step, tournament)
    elif step == "join" and not interaction.private:
        entries.ask_to_join(tournament.pk, interaction.player, interaction.luck, interaction.member)
        _go_private(interaction, step, tournament.pk)
    elif step == "watch" and not interaction.private:
        members.require_member(tournament.group, interaction.user.id, interaction.member)
        _go_private(interaction, step, tournament.slug)
    elif step == "leave" and tournament.status == Tournament.Status.RUNNING:
        _ask_to_leave(interaction, tournament)
    elif step in ("leave", "quit"):
        entries.leave(tournament.pk, interaction.player)
        _settle(interaction, gettext("You have left %(name)s.") % {"name": tournament})
    elif step == "stay":
        _settle(interaction, gettext("Nothing was changed."))
    else:
        raise Refused(Why.OLD_BUTTON)


def follow_link(interaction: Interaction) -> None:
    """The `/start` of `STEP-TOURNAMENT`."""
    step, _, which = interaction.word(0).partition("-")
    interaction.words = [which]
    if step == "watch":
        watching.list_duels(interaction, which)
    elif step == "join":
        entries.confirm(interaction.number(0), interaction.player)
        interaction.reply(screens.joined_screen(_tournament(interaction, interaction.number(0))))
    else:
        _ask_to_leave(interaction, _tournament(interaction, interaction.number(0)))


def claim(interaction: Interaction) -> None:
    won = results.claim(interaction.number(0), interaction.player)
    overview = Overview(won.tournament)
    interaction.show(news.walkover_screen(overview, won.round, won.winner or 0))


def _answer_proposal(interaction: Interaction) -> None:
    """`cup:open:KIND:QUICK:CLOCK:UNIX_TIME`, or `cup:drop`."""
    interaction.need_group()
    permissions.require_admin(interaction.asker.admin)
    with interaction.chat_language():
        if interaction.word(0) == "drop":
            interaction.show(Screen(fill(gettext("No tournament was opened."))))
            return
    try:
        kind = Tournament.Kind(interaction.word(1))
        starts_at = datetime.fromtimestamp(interaction.number(4), UTC)
    except (ValueError, OverflowError, OSError):
        raise Refused(Why.OLD_BUTTON) from None
    terms = Terms(
        direct_duels.games()[0], quick=bool(interaction.number(2)), clock=interaction.number(3)
    )
    tournament = organising.open_tournament(
        interaction.group, kind, terms, interaction.asker.admin, starts_at, interaction.topic
    )
    with interaction.chat_language():
        interaction.show(Screen(fill(gettext("%(name)s is open."), name=tournament)))
    _put_up(interaction, tournament)


def _put_up(interaction: Interaction, tournament: Tournament) -> None:
    tournaments.put_up(tournament, interaction.thread)
    interaction.chats_written.add(interaction.chat_id)


def _organise(interaction: Interaction, step: str, tournament: Tournament) -> None:
    admin = interaction.asker.admin
    permissions.require_admin(admin)
    if step == "start":
        organising.start(tournament.pk, admin)
        interaction.tell(gettext("It has started. The duels follow in a moment."))
        return
    with interaction.chat_language():
        if step == "stop":
            interaction.reply(screens.cancel_question(tournament))
        elif step == "cancel":
            organising.cancel(tournament.pk, admin)
            interaction.show(Screen(fill(gettext("Cancelled, with no champion"))))
        else:
            interaction.show(Screen(fill(gettext("Nothing was changed."))))


def _ask_to_leave(interaction: Interaction, tournament: Tournament) -> None:
    if not tournament.entrants.filter(player=interaction.player, withdrawn=False).exists():
        raise Refused(Why.NOT_ENTERED)
    if interaction.private:
        interaction.reply(screens.leave_question(tournament))
    else:
        _go_private(interaction, "leave", tournament.pk)


def _settle(interaction: Interaction, words: str) -> None:
    if interaction.private:
        interaction.show(Screen(fill("%(words)s", words=words)))
    else:
        interaction.tell(words)


def _go_private(interaction: Interaction, step: str, which: object) -> None:
    interaction.answer = Answer(url=start_link(interaction.bot_name, f"{LINK}_{step}-{which}"))


def _tournament(interaction: Interaction, number: int) -> Tournament:
    """The group's own or, in private, one that the player has entered."""
    if interaction.private:
        found = Tournament.objects.filter(entrants__player=interaction.player, pk=number).first()
    else:
        found = interaction.group.tournaments.filter(pk=number).first()
    if found is None:
        raise Refused(Why.NOT_ENTERED if interaction.private else Why.OLD_BUTTON)
    return found
