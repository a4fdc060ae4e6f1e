"""Every way into a match, against every cause that may keep Fox out of it."""

from contextlib import suppress
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.conf import settings
from django.db import transaction
from django.test import override_settings
from django.utils import timezone
from telegram import User

from bot.dispatch import handle
from bot.miniapp import seating
from bot.ui.board_links import key_of
from core.competitions.tournaments import entries, organising
from core.demo import play
from core.finding import offers, search
from core.games.policy import Terms
from core.matches import aborts, admission, direct_duels, lobby, opening
from core.models import Entrant, GameName, Match, Player, Sanction, Seat, Status
from core.people import cooling_off, members
from core.people.groups import meet_group
from core.refusals import Refused, Why
from tests.bot.updates import send
from tests.core import factories
from tests.core.competitions.tournaments import factories as cups
from tests.core.factories import group, player
from tests.faults.tables import show, together

pytestmark = pytest.mark.django_db
DICE, DUEL = Terms(GameName.CHINCHIRORIN), Terms(GameName.DRAGON)
SLOW = Terms(GameName.DRAGON, clock=3600)

# + gets the seat, - does not.
TABLE = """
                  nothing banned barred expelled unlisted leaving cooling paused busy abandoning
opens_dice           +      -      -       -        -        -       +      +     +       -
joins_dice           +      -      -       -        +        -       -      +     +       +
joins_dice_late      +      -      -       -        +        -       -      +     +       +
takes_leave_back     +      -      -       -        +        -       -      +     +       +
dice_lobby_starts    +      -      -       -        +        -       -      +     +       +
opens_duel           +      -      -       -        -        -       +      -     -       -
joins_duel           +      -      -       -        +        -       -      -     -       +
takes_challenge      +      -      -       -        +        -       -      -     -       +
duel_lobby_starts    +      -      -       -        +        -       -      -     -       +
challenge_is_taken   +      -      -       -        +        -       -      -     -       +
rematches            +      -      -       -        -        -       +      -     -       -
board_rematches      +      -      -       -        -        -       +      -     -       -
board_joins          +      -      -       -        +        -       -      -     -       +
plays_computer       +      -      +       +        -        -       +      +     +       -
board_computer       +      -      +       +        -        -       +      +     +       -
searches             +      -      +       +        -        -       +      -     -       -
finds                +      -      +       +        -        -       +      -     -       +
is_found             +      -      +       +        -        -       +      -     -       +
invites              +      -      +       +        -        -       +      -     -       -
accepts              +      -      +       +        +        -       +      -     -       +
invitation_is_taken  +      -      +       +        -        -       +      -     -       +
direct_rematches     +      -      +       +        -        -       +      -     -       -
board_direct         +      -      +       +        -        -       +      -     -       -
enters               +      -      -       -        -        -       +      -     +       +
confirms             +      -      -       -        -        -       +      -     +       +
is_paired            +      -      +       +        +        -       +      -     -       +
"""
CAUSES, *_rows = (line.split() for line in TABLE.strip().splitlines())
ROWS = {way: signs for way, *signs in _rows}
TOLD = {
    "banned": {Why.BANNED},
    "barred": {Why.BARRED},
    "expelled": {Why.NOT_A_MEMBER},
    "unlisted": {Why.GROUP_NOT_ALLOWED, Why.PLAYER_NOT_ALLOWED},
    "leaving": {Why.BEING_FORGOTTEN},
    "cooling": {Why.COOLING_OFF},
    "paused": {Why.TOO_MANY_ABORTS},
    "busy": {Why.IN_A_FAST_DUEL},
    "abandoning": {Why.TOO_MANY_ABANDONED},
}
TOLD_TO_OTHERS = {None, Why.OPPONENT_UNAVAILABLE, Why.STAKES_JUST_CHANGED}


def fox():
    return player(0)


def crane():
    return player(1)


class Causes:
    """As bare rows, since the services that make them also clear lobbies."""

    def nothing(self):
        pass

    def banned(self):
        Sanction.objects.create(kind="ban", player=fox(), author=factories.admin())

    def barred(self):
        group().bars.create(player=fox())

    def expelled(self):
        members.note_expulsion(group(), fox().telegram_id)

    def unlisted(self):
        """The only listed group is another, where Crane has been seen."""
        settings.ALLOWED_GROUPS = frozenset({group(2).chat_id})
        group(2).seen_members.create(telegram_id=crane().telegram_id)

    def leaving(self):
        Player.objects.filter(pk=fox().pk).update(forget_requested_at=timezone.now())

    def cooling(self):
        cooling_off.begin(fox())

    def paused(self):
        for _ in range(aborts.LIMIT):
            lobby.leave(direct_duels.start_duel(fox(), player(3), SLOW).pk, fox().telegram_id)

    def busy(self):
        """In a fast duel in another group."""
        elsewhere = play.start(group(3), [fox(), player(3)], SLOW)
        Match.objects.filter(pk=elsewhere.pk).update(clock=300)

    def abandoning(self):
        private = meet_group(fox().telegram_id, "", True, "en")
        called_off = lobby.leave(opened(fox(), SLOW, private).pk, fox().telegram_id)
        row = Match.objects.filter(pk=called_off.pk).values().get()
        Match.objects.bulk_create(
            Match(**row | {"id": None, "slug": str(n)}) for n in range(admission.ABANDONED - 1)
        )


def opened(by, terms, where=None):
    return show(opening.open_table(where or group(), by, "luck", terms))


def ended(match):
    lobby.leave(match.pk, crane().telegram_id)
    Match.objects.filter(pk=match.pk).update(ended_at=timezone.now() - timedelta(days=2))
    return match


def taps(data, private=False):
    """What the chat would tell Fox is raised."""

    def act():
        with patch.object(handle, "refusal_text", wraps=handle.refusal_text) as worded:
            send(fox(), fox().telegram_id if private else group().chat_id, data=data)
        if worded.called:
            raise worded.call_args.args[0]

    return act


def on_board(match):
    return lambda: seating.rematch(key_of(match), user(), "luck", None, "")


def user():
    return User(fox().telegram_id, "Fox", False)


class Ways:
    """Each sets the scene, and returns the last step."""

    def opens_dice():
        return taps("open:chinchirorin")

    def joins_dice():
        return taps(f"join:{opened(crane(), DICE).pk}")

    def joins_dice_late():
        return taps(f"join:{play.start(group(), [crane(), player(2)], DICE).pk}")

    def takes_leave_back():
        match = play.start(group(), [crane(), player(2), fox()], DICE)
        lobby.leave(match.pk, fox().telegram_id)
        return taps(f"join:{match.pk}:stay")

    def opens_duel():
        return taps("open:dragon")

    def joins_duel():
        return taps(f"join:{opened(crane(), DUEL).pk}")

    def takes_challenge():
        return taps(f"join:{opened(crane(), Terms(DUEL.game, challenged=fox())).pk}")

    def rematches():
        return taps(f"rematch:{ended(play.start(group(), [fox(), crane()], DUEL)).pk}")

    def board_rematches():
        return on_board(ended(play.start(group(), [fox(), crane()], DUEL)))

    def board_joins():
        before = ended(play.start(group(), [fox(), crane()], DUEL))
        opened(crane(), Terms(DUEL.game, challenged=fox(), previous=before))
        return on_board(before)

    def plays_computer():
        return taps("open:dragon:easy", private=True)

    def board_computer():
        return lambda: seating.play_computer("dragon", [], user(), "luck")

    def searches():
        return taps("find:dragon", private=True)

    def finds():
        search.find(crane(), "luck", DUEL)
        return taps("find:dragon", private=True)

    def invites():
        return taps("invite:dragon::full::90", private=True)

    def accepts():
        return taps(f"accept:{offers.invite(crane(), 'luck', DUEL).offer.token}", private=True)

    def direct_rematches():
        return taps(
            f"again:{ended(direct_duels.start_duel(fox(), crane(), DUEL)).pk}", private=True
        )

    def board_direct():
        return on_board(ended(direct_duels.start_duel(fox(), crane(), DUEL)))

    def enters():
        return taps(f"cup:join:{cups.opened(0).pk}")

    def confirms():
        cup = cups.opened(0)
        entries.ask_to_join(cup.pk, fox(), "luck", True)
        return lambda: entries.confirm(cup.pk, fox())


class OthersWays:
    """Those in which someone else takes the last step, and is told nothing of the cause."""

    def dice_lobby_starts():
        match = lobby.join(opened(crane(), DICE).pk, fox(), "luck")
        return lambda: lobby.go(match.pk, crane().telegram_id)

    def duel_lobby_starts():
        match = opened(fox(), DUEL)
        return lambda: lobby.join(match.pk, crane(), "luck")

    def challenge_is_taken():
        match = opened(fox(), Terms(DUEL.game, challenged=crane()))
        return lambda: lobby.join(match.pk, crane(), "luck")

    def is_found():
        search.find(fox(), "luck", DUEL)
        return lambda: search.find(crane(), "luck", DUEL)

    def invitation_is_taken():
        token = offers.invite(fox(), "luck", DUEL).offer.token
        return lambda: offers.accept(token, crane(), "luck")

    def is_paired():
        cup = cups.opened(3)
        cups.join(cup, fox())
        organising.start(cup.pk, True)
        return lambda: cups.work(cup)


def places():
    """Fox's seats and entries, and how far each has come."""
    seats = Seat.objects.filter(player=fox(), left=False).exclude(match__status=Status.CLOSED)
    entered = Entrant.objects.filter(player=fox())
    return {*seats.values_list("pk", "match__status"), *entered.values_list("pk", "joined_at")}


def tried(last_step, cause):
    """Whether Fox gets the seat, and what the refusal says. It is all undone afterwards."""
    with transaction.atomic(), override_settings():
        getattr(Causes(), cause)()
        before, told = places(), None
        try:
            last_step()
        except Refused as refusal:
            told = refusal.why
        seated = bool(places() - before)
        transaction.set_rollback(True)
    return seated, told


@pytest.mark.parametrize("way", ROWS)
def test_who_may_sit_down(way):
    own = hasattr(Ways, way)
    last_step = getattr(Ways if own else OthersWays, way)()
    for cause, sign in zip(CAUSES, ROWS[way], strict=True):
        seated, told = tried(last_step, cause)
        assert seated == (sign == "+"), cause
        assert told in ({None} if seated else TOLD[cause] if own else TOLD_TO_OTHERS), cause


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_fast_duels_that_would_start_at_one_moment_leave_a_player_in_one():
    first, second, third = crane(), player(2), player(3)
    here, there = opened(fox(), DUEL), opened(fox(), DUEL, group(2))
    token = offers.invite(fox(), "luck", DUEL).offer.token

    def accept():
        with suppress(Refused):
            offers.accept(token, third, "luck")

    together(
        lambda: lobby.join(here.pk, first, "luck"),
        lambda: lobby.join(there.pk, second, "luck"),
        accept,
    )
    assert fox().seats.filter(match__status=Status.LIVE).count() == 1
