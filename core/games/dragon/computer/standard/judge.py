"""Judging a position: the weighted features of the mover, less those of the opponent."""

from collections.abc import Iterable, Sequence
from operator import mul, sub

from core.games.dragon.computer.grid import AROUND, FARTHEST, GATES, STEPS, Row
from core.games.dragon.computer.standard import features
from core.games.dragon.computer.standard.army import Army, after_upkeep
from core.games.dragon.computer.standard.features import Blocks, Edge, Prospects, Standing


class Camp:
    """An army with all that is worth working out only once."""

    __slots__ = ("army", "cover", "dragons", "occupied", "prospects", "squares", "towers", "worth")

    def __init__(self, army: Army, prospects: Prospects, worth: float) -> None:
        self.army = army
        self.prospects = prospects
        self.worth = worth
        self.dragons = tuple([piece >> 7 for piece in army.pieces])
        self.squares = [piece & 127 for piece in army.pieces]
        # Three bitboards: the towers it lacks, where it stands, and what it has within reach.
        self.towers = features.tower_squares(army.wanted)
        self.occupied = self.cover = 0
        for dragon, square in zip(self.dragons, self.squares, strict=True):
            self.occupied |= 1 << square
            self.cover |= AROUND[square][min(dragon // 5, FARTHEST)]


class Judge:
    """Lasts for one decision. Armies are judged as their next upkeep will leave them."""

    def __init__(self, weights: Sequence[float], cap: int) -> None:
        self.cap = cap
        each = iter(weights)
        self._prospects, self._edge, self._blocks, self._standing = (
            [next(each) for _ in group._fields] for group in (Prospects, Edge, Blocks, Standing)
        )
        self._camps: dict[Army, Camp] = {}
        self._woken: dict[Army, Camp] = {}
        self._edges: dict[tuple[Row, Row], float] = {}

    def camp(self, army: Army) -> Camp:
        camp = self._camps.get(army)
        if camp is None:
            prospects = features.prospects(army, self.cap)
            camp = self._camps[army] = Camp(army, prospects, _dot(self._prospects, prospects))
        return camp

    def woken(self, army: Army) -> Camp:
        camp = self._woken.get(army)
        if camp is None:
            camp = self._woken[army] = self.camp(after_upkeep(army, self.cap))
        return camp

    def score(self, own: Camp, foe: Camp) -> float:
        """In hundredths of the log-odds that the mover wins."""
        edge = self._edges.get((own.dragons, foe.dragons))
        if edge is None:
            edge = self._edges[own.dragons, foe.dragons] = _dot(self._edge, _edge(own, foe))
        score = own.worth - foe.worth + edge + _dot(self._standing, _standing(own, foe))
        blocks = map(sub, self._blocks_by(own, foe), self._blocks_by(foe, own))
        return score + _dot(self._blocks, blocks)

    def features(self, own: Camp, foe: Camp) -> list[float]:
        """What `score` weighs, in the order of `features.NAMES`."""
        return [
            *map(sub, own.prospects, foe.prospects),
            *_edge(own, foe),
            *map(sub, self._blocks_by(own, foe), self._blocks_by(foe, own)),
            *_standing(own, foe),
        ]

    def _blocks_by(self, own: Camp, foe: Camp) -> tuple[float, ...]:
        """`Blocks`, as a plain tuple for speed."""
        block = 0.0
        if own.occupied & foe.towers:
            for piece in own.army.pieces:
                if foe.towers >> (piece & 127) & 1:
                    block += features.firmness(piece, foe.army, self.cap)
        cover = (own.cover & foe.towers).bit_count() / foe.towers.bit_count()
        last = foe.prospects.four_seals
        return block, block * foe.prospects.plan, block * last, cover, cover * last


def _edge(own: Camp, foe: Camp) -> list[float]:
    ours, theirs = features.edge(own.dragons, foe.dragons), features.edge(foe.dragons, own.dragons)
    return list(map(sub, ours, theirs))


def _standing(own: Camp, foe: Camp) -> tuple[float, ...]:
    """`Standing`, as a plain tuple for speed."""
    threatened = 0
    for i, j in features.hunts(foe.dragons, own.dragons):
        square = own.squares[j]
        near = STEPS[foe.squares[i]][square] <= foe.dragons[i] // 5
        if near and square not in GATES[own.army.side]:
            threatened |= 1 << j
    seals = own.prospects.seals - foe.prospects.seals
    levels = 0 if seals else own.prospects.levels - foe.prospects.levels
    return 1, -threatened.bit_count(), seals / (1 + abs(seals)), levels / (2 + abs(levels))


def _dot(weights: Iterable[float], values: Iterable[float]) -> float:
    total: float = sum(map(mul, weights, values))
    return total
