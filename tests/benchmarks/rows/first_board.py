"""A duel's first live board, with nothing cached, at 1.6 Mbit/s and a quarter of the processor."""

import shutil
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from core.models import Match
from tests.benchmarks.figures import at_most
from tests.benchmarks.live_boards import duels
from tests.benchmarks.stage import stage
from tests.browser import PROGRAMS
from tests.cluster.processes import ClusterError

LOADS = 5
BYTES_A_SECOND = 1_600_000 // 8
# On loopback, and as on the slow phone network that Lighthouse assumes.
ROUND_TRIPS_MS = (0, 150)
A_MOVE = ".moves :enabled, .hand [aria-disabled=false], .refill button"
PLAYABLE = f"() => document.querySelector('{A_MOVE}') && performance.now()"


def measure():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        raise ClusterError("This row needs a browser: there is no Chromium on PATH.")
    with stage(limited=True) as on:
        command, [pair, *_] = duels(on, 40)
        on.site.start(command)
        mover = pair[Match.objects.get(pk=pair[0].key.partition("-")[0]).turn_seat]
        fragment = urlencode({"tgWebAppData": mover.login, "tgWebAppVersion": "8.0"})
        url = f"{mover.address.partition('api/')[0]}?match={mover.key}#{fragment}"
        with (
            sync_playwright() as playwright,
            playwright.chromium.launch(executable_path=program) as browser,
        ):
            loads = {ms: [_load(browser, url, ms) for _ in range(LOADS)] for ms in ROUND_TRIPS_MS}

    most = max(size for each in loads.values() for size, _ in each)
    yield at_most("on the wire, with headers", most / 1000, 250, " kB")
    for delay, each in loads.items():
        seconds = median(seconds for _, seconds in each)
        yield at_most(f"playable, median, {delay} ms a round trip", seconds, 2, " s", 2)


def _load(browser, url, delay):
    """Returns the bytes received, and the seconds until a move could be made."""
    with browser.new_context(viewport={"width": 360, "height": 640}, is_mobile=True) as context:
        page, sizes = context.new_page(), []
        tools = context.new_cdp_session(page)
        tools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        tools.send("Network.enable")
        rates = dict.fromkeys(("downloadThroughput", "uploadThroughput"), BYTES_A_SECOND)
        tools.send(
            "Network.emulateNetworkConditions", {"offline": False, "latency": delay, **rates}
        )
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(url, wait_until="commit")
        seconds = page.wait_for_function(PLAYABLE).json_value() / 1000
        page.wait_for_timeout(500)
        return sum(sizes), seconds
