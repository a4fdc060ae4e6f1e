"""`dragonbowl` with a safeguard taken out, to show that the chaos run can fail.

python -m tests.chaos.sabotage row-lock bot
"""

import os
import sys
import time
import uuid
from dataclasses import replace
from importlib import import_module

import django
from django.db.models import QuerySet

from admin_site.cli import main


def without_row_lock():
    locking = QuerySet.select_for_update

    def unless_a_match(rows, *args, **kwargs):
        return rows if rows.model._meta.label == "core.Match" else locking(rows, *args, **kwargs)

    QuerySet.select_for_update = unless_a_match
    widen_races()


def without_version_check():
    """A match that is held in memory is written over whatever others have made of it."""
    held = import_module("core.matches.held")
    held._CHECKED, statement = (), held._statement
    # A move's unique number checks the version too, and would turn each stale move into an error.
    held._statement = lambda *parts: statement(*parts).replace(
        "FROM step0", "FROM step0 ON CONFLICT DO NOTHING"
    )


def widen_races():
    """As on a slow database. Harmless with the lock; without this a short run meets few races."""
    locks = import_module("core.models.locks")
    read = locks._lock_match

    def slowly(match_id):
        found = read(match_id)
        time.sleep(0.05)
        return found

    locks._lock_match = slowly


def without_deduplication():
    store = import_module("bot.intake.store")
    read = store.stored_updates_of

    def each_as_new(bot_id, updates):
        stored_updates = read(bot_id, updates)
        for stored in stored_updates:
            stored.key = uuid.uuid4().hex
        return stored_updates

    store.stored_updates_of = each_as_new


def without_hidden_hands():
    """The public's view has the mover's hand, and the group's board prints it."""
    duel = import_module("core.games.dragon.rules.state").Duel
    view = duel.view

    def with_a_hand(state, side):
        return replace(view(state, side), hand=state.hands[state.mover if side is None else side])

    duel.view = with_a_hand
    import_module("bot.games.dragon.chat.screens")._shows_hand = lambda scene: scene.match.is_open


def without_tournament_results():
    results = import_module("core.competitions.tournaments.results")
    unread = results.unread
    results.unread = lambda: unread().none()


SABOTAGES = {
    "row-lock": without_row_lock,
    "version-check": without_version_check,
    "deduplication": without_deduplication,
    "hidden-hands": without_hidden_hands,
    "tournament-results": without_tournament_results,
}

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "admin_site.settings"
    django.setup()
    SABOTAGES[sys.argv.pop(1)]()
    main()
