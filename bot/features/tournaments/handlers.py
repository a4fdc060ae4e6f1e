"""/tournament, its buttons, and the links that lead from them to private chat."""

from django.utils import timezone
from django.utils.translation import gettext

from bot.features.tournaments import news, planning, screens, watching
from bot.features.tournaments.reading import read_wish
from bot.routing.interaction import Answer, Interaction
from bot.routing.needs import Need
from bot.ui.screen import Screen, start_link
from bot.ui.text import fill
from core.competitions.tournaments import entries, organising, results
from core.competitions.tournaments.overview import Overview
from core.matches import direct_duels, permissions
from core.models import Tournament
from core.people import members
from core.refusals import Refused, Why

LINK = "cup"
_FOR_ADMINS = ("open", "drop", "start", "stop", "cancel", "skip", "keep")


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
        wish = read_wish(direct_duels.games()[0], interaction.words, now)
        admin, topic = interaction.asker.admin, interaction.topic
        if wish.starts_at:
            organising.require_possible(organising.draft(group, *wish), admin)
            interaction.reply(planning.form(group, wish))
            return
        shown = [organising.open_tournament(group, wish.kind, wish.terms, admin, topic=topic)]
    elif not (shown := list(organising.unfinished(group))):
        _say_there_is_none(interaction)
    for tournament in shown:
        if tournament.topic == interaction.topic:
            planning.put_up(interaction, tournament)
        else:
            interaction.reply(screens.tournament_screen(tournament))


def tap(interaction: Interaction) -> None:
    """`cup:STEP:TOURNAMENT`, or an answer to the question before one is opened."""
    if interaction.word(0) in ("open", "drop"):
        planning.answer(interaction)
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


def _say_there_is_none(interaction: Interaction) -> None:
    with interaction.chat_language():
        text = fill(gettext("No tournament is under way. A group admin can open one."))
        if interaction.admin is False:
            interaction.reply_personally(Screen(text))
        else:
            interaction.reply(Screen(text, [[screens.new_tournament_button()]]))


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
        elif step in ("cancel", "skip"):
            organising.cancel(tournament.pk, admin, this_week_only=step == "skip")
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
