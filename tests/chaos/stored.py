"""What the database holds at the end, read with plain SQL and replayed through the engines."""

from collections import defaultdict
from dataclasses import dataclass, field

from core.games.catalogue import GAMES
from core.games.chance import Chance


@dataclass
class Made:
    """A move that someone chose, as opposed to one that was forced."""

    player: int
    move: str
    by: str
    throws: list
    at: float
    turn: int
    # The number that its button carried, or for a throw its round and player. None out of turn.
    decision: int | tuple | None
    options: list


@dataclass
class Stored:
    id: int
    chat: int
    game: str
    status: str
    reason: str
    clock: int
    commitment: str
    started: float | None
    ended: float | None
    set_aside: bool
    direct: bool
    secret: str
    seats: list = field(default_factory=list)  # Telegram id, name and points
    moves: list = field(default_factory=list)
    # Dice rounds in which the banker had a point, so that the others threw.
    contested: set = field(default_factory=set)
    # Every hand that each duellist has held, by Telegram id.
    hands: dict = field(default_factory=dict)


@dataclass
class StoredTournament:
    id: int
    chat: int
    status: str
    round: int
    has_champion: bool
    duels: list


MATCHES = """
    SELECT m.id, chat_id, game, status, reason, clock, commitment,
        date_part('epoch', started_at), date_part('epoch', ended_at), set_aside_at IS NOT NULL,
        direct, secret, rules, salt
    FROM core_match m JOIN core_group g ON g.id = group_id ORDER BY m.id
"""
SEATS = """
    SELECT match_id, telegram_id, name, points
    FROM core_seat JOIN core_player p ON p.id = player_id ORDER BY number
"""
MOVES = """
    SELECT match_id, seat, move, by, throws, date_part('epoch', made_at)
    FROM core_move ORDER BY number
"""
TOURNAMENTS = """
    SELECT t.id, chat_id, status, round, champion_id IS NOT NULL,
        ARRAY(SELECT match_id FROM core_tournamentduel d JOIN core_pairing p ON p.id = pairing_id
            WHERE tournament_id = t.id)
    FROM core_tournament t JOIN core_group g ON g.id = group_id ORDER BY t.id
"""


def read_tournaments(postgres):
    return [StoredTournament(*row) for row in postgres.query(TOURNAMENTS)]


def read_matches(postgres):
    seats, moves = defaultdict(list), defaultdict(list)
    for rows, sql in ((seats, SEATS), (moves, MOVES)):
        for match, *row in postgres.query(sql):
            rows[match].append(row)
    matches = {}
    for *facts, rules, salt in postgres.query(MATCHES):
        match = Stored(*facts, seats=seats[facts[0]])
        if match.started:
            _replay(match, rules, Chance(bytes.fromhex(match.secret), salt), moves[match.id])
        matches[match.id] = match
    return matches


def _replay(match, rules, chance, log):
    game = GAMES[match.game]
    joiners = sum(move == "join" for _, move, *_ in log)
    state, decision = game.start(rules, len(match.seats) - joiners, chance), 0
    _note_hands(match, game, state)
    for number, (seat, move, by, throws, at) in enumerate(log):
        turn = game.turn(state)
        if turn is None:
            # The audit reports a log that cannot be replayed.
            return
        # Forced moves belong to the decision before them, if there is one.
        decides = seat == turn.seat and (by != "auto" or number == 0)
        decision += decides
        if move == "throw" and seat != state.banker:
            match.contested.add(game.round(state))
        if by != "auto":
            player, options = match.seats[seat][0], game.moves(state)
            own = decision if decides else None
            if move == "throw":
                own = game.round(state), player
            match.moves.append(Made(player, move, by, throws, at, turn.number, own, options))
        try:
            state = game.play(state, seat, move, chance).state
        except ValueError:
            return
        _note_hands(match, game, state)


def _note_hands(match, game, state):
    for seat, (player, *_) in enumerate(match.seats if match.game == "dragon" else ()):
        hand = tuple(sorted(map(str, game.view(state, seat).hand)))
        match.hands.setdefault(player, set()).add(hand)
