"""The audit log keeps ids, so that a player can be forgotten. This finds today's names for them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import CharField, F, Model, Q, Value
from django.db.models.functions import Cast

from core.models import Group, Match, Player, RateCard, Sanction, Season, Tournament

# A kind of row, as an entry's `subject_type` spells it, and an id.
Key = tuple[str, int]


class Source(NamedTuple):
    model: type[Model]
    name: str
    # A second field that the wording needs.
    sort: str = ""


SOURCES = {
    "ratecard": Source(RateCard, "name"),
    "user": Source(User, "username"),
    "player": Source(Player, "name"),
    "group": Source(Group, "title", "private"),
    "sanction": Source(Sanction, "player__name", "kind"),
    "season": Source(Season, "name"),
    "tournament": Source(Tournament, "kind"),
    "match": Source(Match, "game"),
}


def names_of(keys: Iterable[Key]) -> dict[Key, str]:
    """One query for all kinds."""
    ids = defaultdict(set)
    for kind, pk in keys:
        ids[kind].add(pk)
    first, *rest = (_rows(kind, ids[kind]) for kind in SOURCES)
    found = first.union(*rest, all=True)
    return {(kind, pk): _worded(kind, pk, name, sort) for kind, pk, name, sort in found}


def subjects_named(words: str) -> Q:
    """Finds the entries whose subject is shown with these words."""
    ways = []
    for kind, (model, name, _) in SOURCES.items():
        if model is not Match:
            rows = model._default_manager.filter(Q((f"{name}__icontains", words)))
            ways.append(Q(subject_type=kind, subject_id__in=rows.values_list(_text("pk"))))
    return reduce(or_, ways)


def _text(field: str) -> Cast:
    return Cast(F(field) if field else Value(""), CharField())


def _rows(kind: str, ids: set[int]) -> Any:
    model, name, sort = SOURCES[kind]
    rows = model._default_manager.filter(pk__in=ids)
    return rows.values_list(Value(kind), "pk", _text(name), _text(sort))


def _worded(kind: str, pk: int, name: str, sort: str) -> str:
    match kind:
        case "player":
            return str(Player(pk=pk, name=name))
        case "group":
            # SQLite and PostgreSQL spell truth differently.
            return str(Group(pk=pk, title=name, private=sort in ("1", "true")))
        case "tournament":
            return str(Tournament(pk=pk, kind=name))
        case "sanction":
            return f"{Sanction(pk=pk, kind=sort)}: {Player(name=name).unnumbered_name}"
        case "match":
            return str(Match(pk=pk, game=name))
    return name
