"""The move, the deadline scan and each admin list, with 100,000 finished matches and 10,000."""

import random
import time
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from statistics import median

import httpx
from django.conf import global_settings
from django.db import transaction
from django.test import override_settings
from django.urls import reverse
from django.utils import timezone

from admin_site.admin.menu import SECTIONS
from core.demo import play
from core.games.policy import Terms
from core.matches import timeouts
from core.models import Complaint, Decision, Match, Move, Notice, Sanction, Status
from core.moderation import decisions, disputes
from core.moderation.sanctions import Penalty
from core.people import staff, staff_accounts
from tests.benchmarks.copying import multiplied
from tests.benchmarks.figures import Figure, at_most, ms
from tests.benchmarks.stage import stage
from tests.benchmarks.tables import DICE, DRAGON, live_tables, meet
from tests.benchmarks.tapping import timed_tap, until_drawn
from tests.cluster.processes import free_port

SIZES = (10_000, 100_000)
# Played for real: five groups of ten matches, of which one is a duel.
ORIGINALS = 50
MATCHES_A_DAY = 500
LIVE = 120
DUE = 12
LISTS = {
    title: name
    for pages in SECTIONS.values()
    for title, _, name, _ in pages
    if name.endswith("_changelist")
}


def measure():
    with ExitStack() as stack:
        sites = [_Site(stack, size) for size in SIZES]
        yield Figure("stored", "; ".join(site.stored for site in sites))
        yield _compared("a move", [site.move for site in sites], LIVE)
        for site in sites:
            site.beat.stop()
        yield _compared("the deadline scan", [site.scan for site in sites], 30)
        for title, name in LISTS.items():
            path = reverse(f"admin:{name}")
            yield _compared(title, [partial(site.page, path) for site in sites], 30)


def _compared(what, timers, rounds):
    # In turn, so that whatever else the machine does falls on both alike.
    times = [[timer() for timer in timers] for _ in range(rounds)]
    small, large = map(median, zip(*times[rounds // 10 :], strict=True))
    return at_most(what, large / small, 1.2, " times", 2, f"({ms(large)})")


class _Site:
    def __init__(self, stack, size):
        self._on = stack.enter_context(stage(limited=True))
        # The web process knows nothing of the tests' quick hasher.
        with override_settings(PASSWORD_HASHERS=global_settings.PASSWORD_HASHERS):
            admin, password = staff_accounts.add_account(None, "owl", staff.ADMIN)
        with multiplied(size // ORIGINALS, timedelta(days=ORIGINALS / MATCHES_A_DAY)):
            _play_originals(admin)
        finished = Match.objects.filter(status=Status.FINISHED).count()
        self.stored = f"{finished:,} matches with {Move.objects.count():,} moves"
        self._tables = iter(live_tables(self._on.telegram, LIVE, taps=1))
        port = free_port()
        _, _, self.beat, _ = self._on.start(f"web --port {port}")
        self._browser = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
        )
        self._on.telegram.wait_for(self._serves, 60)
        token = self._browser.cookies["csrftoken"]
        form = {"username": admin.username, "password": password, "csrfmiddlewaretoken": token}
        self._browser.post(reverse("admin:login"), data=form)

    def move(self):
        self._on.connect()
        seconds = timed_tap(self._on.telegram, next(self._tables))
        until_drawn()
        return seconds

    def scan(self):
        """As beat does it at 50 deadlines a second."""
        self._on.connect()
        # The same ones each time, or those of an earlier scan would fall due as their leases end.
        matches = Match.objects.filter(status=Status.LIVE).order_by("pk")
        live = list(matches.values_list("pk", flat=True)[:DUE])
        times = []
        for _ in range(10):
            Match.objects.filter(pk__in=live).update(due_at=timezone.now() - timedelta(seconds=2))
            began = time.perf_counter()
            leased = timeouts.lease_due()
            times.append(time.perf_counter() - began)
            assert len(leased) == DUE
        return median(times)

    def page(self, path):
        began = time.perf_counter()
        self._browser.get(path).raise_for_status()
        return time.perf_counter() - began

    def _serves(self):
        try:
            return self._browser.get(reverse("admin:login")).is_success
        except httpx.ConnectError:
            return False


@transaction.atomic
def _play_originals(admin):
    """One match in fifty is disputed, and ends in a warning."""
    rng = random.Random(0)
    for _ in range(ORIGINALS // 10):
        group, players = meet(5)
        for game in (DRAGON, *[DICE] * 9):
            seated = rng.sample(players, 2 if game == DRAGON else rng.randint(2, 4))
            match = play.play_on(play.start(group, seated, Terms(game, quick=True)), rng)
    case = disputes.open_case(match.pk, seated[0], None, Complaint.CONDUCT, group)
    warning = Penalty(Sanction.Kind.WARNING, seated[1], group, timedelta(days=30))
    decisions.decide(admin, case.pk, Decision.DISMISS, "Keep it friendly.", penalty=warning)
    Notice.objects.all().delete()
