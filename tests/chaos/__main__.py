"""Plays many matches over separate processes while everything that can die does."""

import argparse
import re
import secrets
import signal
import sys
import time
from pathlib import Path

from bot.practice.server import running
from tests.chaos.crowd import Crowd
from tests.chaos.judge import Judge
from tests.chaos.sabotage import SABOTAGES
from tests.chaos.stored import read_matches, read_tournaments
from tests.chaos.storm import Becalmed, Storm
from tests.chaos.witness import Witness
from tests.cluster.processes import ClusterError, free_port
from tests.cluster.roles import DRAGONBOWL, cluster

# The last matches get this long, from the last move made anywhere.
STUCK_AFTER = 60
LONGEST_CLOSING = 600
UNFINISHED = """
    SELECT (SELECT count(*) FROM core_match WHERE ended_at IS NULL)
        + (SELECT count(*) FROM bot_post) + (SELECT count(*) FROM core_arrival WHERE NOT handled),
        (SELECT count(*) FROM core_move)
"""
OPEN_MATCHES = """
    SELECT m.id, jsonb_build_array(to_jsonb(m) - 'state') || jsonb_agg(p)
    FROM core_match m LEFT JOIN bot_post p ON match_id = m.id WHERE ended_at IS NULL GROUP BY m.id
"""
OWN_ERROR = re.compile(r"^\S+ \S+ ERROR (?:admin_site|bot|core)\..*", re.MULTILINE)
STARTED = time.monotonic()


def read_options():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--matches", type=int, metavar="N", help="live at once (default: 200)")
    parser.add_argument("--faults", type=int, metavar="N", help="default: 100")
    parser.add_argument("--short", action="store_true", help="30 matches, each fault once")
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--polling", action="store_true", help="throughout, not for the first half")
    way.add_argument("--webhook", action="store_true", help="throughout, not for the second half")
    parser.add_argument("--without", choices=SABOTAGES, help="take a safeguard out: must fail")
    parser.add_argument("--logs", type=Path, metavar="FOLDER", help="keep every process's log")
    options = parser.parse_args()
    for name, full, short in (("matches", 200, 30), ("faults", 100, 10)):
        if getattr(options, name) is None:
            setattr(options, name, short if options.short else full)
    if options.matches < 10 or options.faults < 1:
        parser.error("it takes 10 matches or more, and 1 fault or more")
    return options


def say(line):
    print(f"{time.monotonic() - STARTED:4.0f} s  {line}", flush=True)


def run(options):
    telegram, ports = Witness(options.seed), (free_port(), free_port())
    sabotaged = (sys.executable, "-m", "tests.chaos.sabotage", options.without)
    entry = sabotaged if options.without else DRAGONBOWL
    roots = [f"http://127.0.0.1:{port}" for port in ports]
    with running(telegram) as url, cluster(telegram.token, url, entry, options.logs) as site:
        site.configure(PUBLIC_URL=roots[0], TELEGRAM_WEBHOOK="on" if options.webhook else "off")
        workers = ["worker"] * (1 if options.short else 2)
        site.start("bot", "bot", "beat", *(f"web --port {port}" for port in ports), *workers)
        with Crowd(telegram, roots, options.seed, options.matches).playing() as crowd:
            storm = Storm(site, crowd, options.seed, pause=0.5)
            shortfalls = play(options, site, crowd, storm)
        judge = Judge(crowd, read_matches(site.postgres), read_tournaments(site.postgres))
        if options.logs:
            write_down_open_matches(site, judge)
        audit = site.run("audit")
        logs = {role.name: role.log.read_text(errors="replace") for role in site.roles}

    if judge.most_at_once() < options.matches:
        shortfalls.append(f"only {judge.most_at_once()} matches were live at once")
    shortfalls += [f"there were no {what}" for what, count in judge.coverage().items() if not count]
    if not (options.polling or telegram.webhook):
        shortfalls.append("the webhook was never set")
    findings = judge.findings() | {
        "audit findings": (audit.stdout + audit.stderr).splitlines() if audit.returncode else [],
        "errors logged": [f"{n}: {e}" for n, log in logs.items() for e in OWN_ERROR.findall(log)],
        "shortfalls of the run itself": shortfalls,
    }
    faults = {"faults with moves in flight": storm.struck.total()}
    faults |= {f"  {kind}": count for kind, count in sorted(storm.struck.items())}
    faults["roles restarted after ending unasked"] = storm.deaths.total()
    return judge.figures() | faults, findings


def write_down_open_matches(site, judge):
    with (site.folder / "open-matches.log").open("w") as log:
        for match, rows in site.postgres.query(OPEN_MATCHES):
            print(f"Match {match} at {time.time()}", *rows, sep="\n", file=log)
            print(*judge.last_seen(match), "", sep="\n", file=log)


def play(options, site, crowd, storm):
    """Returns the ways in which the run fell short of what was asked."""
    say(f"Seed {options.seed}. Opening {options.matches} tables.")
    storm.wait_for(lambda: all(people.ready for people in crowd.everyone), seconds=180)
    crowd.tell(may_start=True)
    shortfalls, switch = [], not (options.polling or options.webhook)
    try:
        for number, rounds in storm.blow(options.faults, 1 + options.faults // 100, switch):
            say(f"Round {number} of {rounds} of faults is over.")
    except Becalmed as calm:
        shortfalls.append(str(calm))
    crowd.telegram.faults.clear()
    crowd.tell(closing=True)
    say("Finishing the matches.")
    changes = {}

    def over():
        [(unfinished, moves)] = site.postgres.query(UNFINISHED)
        unfinished += sum(club.waiting for club in crowd.clubs)
        still = time.monotonic() - changes.setdefault((unfinished, moves), time.monotonic())
        return still > (STUCK_AFTER if unfinished or len(crowd.telegram.updates) else 1)

    storm.wait_for(over, LONGEST_CLOSING, step=0.5)
    return shortfalls


def main():
    options = read_options()
    for number in (signal.SIGTERM, signal.SIGHUP):
        # As Ctrl-C does, so that everything started is stopped on the way out.
        signal.signal(number, signal.default_int_handler)
    sys.setswitchinterval(0.001)
    try:
        figures, findings = run(options)
    except ClusterError as error:
        return str(error)
    except KeyboardInterrupt:
        return "Interrupted. Everything that was started has been stopped."
    print()
    for name, figure in figures.items():
        print(f"{name:44}{figure}")
    print()
    for name, found in findings.items():
        print(f"{name:44}{len(found)}", *(f"    {each}" for each in found[:5]), sep="\n")
    failed = any(findings.values())
    say(f"{'FAILED' if failed else 'Passed'}, with seed {options.seed}.")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
