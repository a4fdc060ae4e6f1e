"""compose.yaml, and the very commands that it names, on real PostgreSQL and Redis."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import yaml
from prometheus_client.parser import text_string_to_metric_families

from bot.intake.webhook import SECRET_HEADER
from tests.operations.installation import Table, eventually, free_port, get

ROOT = Path(__file__).parents[2]
COMPOSE = (ROOT / "compose.yaml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]
ROLES = ("web", "bot", "worker", "beat")
LOCK_HOLDERS = (
    "SELECT pid FROM pg_locks JOIN pg_database d ON d.oid = database "
    "WHERE locktype = 'advisory' AND datname = current_database()"
)


def test_every_service_but_the_migration_restarts_and_has_a_health_check():
    for name, service in SERVICES.items():
        lasting = name != "migrate"
        assert (service["restart"] == "unless-stopped") == ("healthcheck" in service) == lasting
    for role in ROLES:
        after = SERVICES[role]["depends_on"]["migrate"]
        assert after == {"condition": "service_completed_successfully"}


def test_only_caddy_is_open_to_the_world_and_no_metrics_port_is_published():
    published = {name: each["ports"] for name, each in SERVICES.items() if "ports" in each}
    assert published == {"web": ["127.0.0.1:${WEB_PORT:-8000}:8000"], "caddy": ["80:80", "443:443"]}


def test_a_new_public_url_changes_caddys_container_and_loses_its_closing_slash(tmp_path):
    caddy = SERVICES["caddy"]
    assert "${PUBLIC_URL" in caddy["environment"]["PUBLIC_URL"] and "configs" not in caddy
    assert "\n{$SITE} {" in (ROOT / caddy["volumes"][1].partition(":")[0]).read_text()
    (tmp_path / "caddy").write_text('#!/bin/sh\necho "$SITE"')
    (tmp_path / "caddy").chmod(0o700)
    env = {"PATH": f"{tmp_path}:/bin", "PUBLIC_URL": "https://games.example.org/"}
    command = [word.replace("$$", "$") for word in caddy["command"]]
    assert subprocess.check_output(command, env=env, text=True) == "https://games.example.org\n"


def test_the_example_has_all_that_compose_demands():
    example = (ROOT / ".env.example").read_text()
    assert set(re.findall(r"\$\{(\w+):\?", COMPOSE)) <= set(re.findall(r"(?m)^(\w+)=$", example))


def test_every_setting_is_documented_and_reaches_the_containers():
    source = "".join(path.read_text() for path in (ROOT / "admin_site").glob("*.py"))
    read = set(re.findall(r'(?:setting|switch)\(\s*"([A-Z_]+)"', source)) - {"DRAGONBOWL_COMMAND"}
    documented = set(re.findall(r"`([A-Z_]+)`", (ROOT / "docs/settings.md").read_text()))
    assert read | set(re.findall(r"\$\{(\w+)", COMPOSE)) <= documented
    local = {"DRAGONBOWL_HOME", "XDG_DATA_HOME", "REDIS_KEY_PREFIX"}
    assert read - set(SERVICES["bot"]["environment"]) == local


class Service:
    """A service's command and health check, moved to free ports on loopback."""

    def __init__(self, here, name, web_port):
        self.here, self.service, self.port = here, SERVICES[name], free_port()
        self.moved = {"0.0.0.0": "127.0.0.1", "8000": web_port, "9100": self.port}
        self.process = self._spawn(self.service["command"])

    def _spawn(self, words):
        return self.here.spawn(*(self.moved.get(word, word) for word in words))

    def is_ready(self):
        """As `healthy`, with no process to start."""
        assert self.process.poll() is None, self.process.output
        with suppress(httpx.ConnectError):
            return get(self.port, "/readyz").is_success

    def healthy(self):
        assert self.process.poll() is None, self.process.output
        return self._spawn(self.service["healthcheck"]["test"][1:]).ends() == 0

    def figure(self, name, **labels):
        families = text_string_to_metric_families(get(self.port, "/metrics").text)
        samples = [sample for family in families for sample in family.samples]
        [value] = [s.value for s in samples if (s.name, s.labels) == (name, labels)]
        return value


def test_the_stack_plays_a_match_by_webhook_through_deaths_and_lost_connections(
    migrated_database, with_redis, here, with_token, telegram, postgres_server, players
):
    port, secret = free_port(), "the-webhook-secret-of-this-test"
    here.env |= (
        with_token
        | with_redis
        | {
            "DATABASE_URL": migrated_database,
            "SECRET_KEY": "the secret key of this test",
            "PUBLIC_URL": f"http://127.0.0.1:{port}",
            "TELEGRAM_WEBHOOK": "on",
            "TELEGRAM_WEBHOOK_SECRET": secret,
        }
    )
    assert Service(here, "migrate", port).process.ends() == 0
    web, bot, worker, beat = stack = [Service(here, role, port) for role in ROLES]
    for service in stack:
        service.process.says("\n")
        eventually(service.is_ready)
        assert service.healthy()
    assert get(port, "/metrics").status_code == 404
    second = Service(here, "bot", port)

    telegram.faults.fail(429, retry_after=1, method="sendPhoto")
    # Four bank in turn, so that no dice can end the match before the last fault.
    table = Table(telegram, players).start()
    table.throw()
    assert bot.figure("dragonbowl_telegram_responses_total", status="429") == 1
    assert bot.figure("dragonbowl_tap_latency_seconds_count") >= 2

    # A turn runs out, which takes beat, Redis, the worker and the bot's word that no tap came.
    eventually(lambda: here.sql("SELECT 1 FROM core_match WHERE unshown_since IS NULL"))
    # Before the bot first listened, so that no stall of a busy machine earns a fresh clock.
    here.sql("UPDATE core_match SET deadline = opened_at - interval '1 hour', due_at = now()")
    eventually(lambda: here.sql("SELECT 1 FROM core_match WHERE deadline > now()"))
    eventually(lambda: worker.figure("dragonbowl_clock_lateness_seconds_count"))
    assert here.sql("SELECT 1 FROM core_move WHERE by = 'clock'")

    second.process.says("stands by")
    assert [each.figure("dragonbowl_bot_leading") for each in (bot, second)] == [1, 0]
    eventually(lambda: not web.figure("dragonbowl_delivery_backlog"))
    bot.process.kill()
    second.process.says("takes over")
    table.throw()

    # All that a restart of PostgreSQL looks like from outside.
    database = here.env["DATABASE_URL"].rpartition("/")[2]
    postgres_server.execute(f"ALTER DATABASE {database} ALLOW_CONNECTIONS false")
    postgres_server.execute(
        "SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = %s",
        [database],
    )
    second.process.says("lost its lock")
    assert (get(port, "/healthz").status_code, get(port, "/readyz").status_code) == (200, 503)
    assert not web.healthy()
    assert second.figure("dragonbowl_bot_leading") == 0
    posted = httpx.post(
        telegram.webhook.url,
        json={"update_id": 1},
        headers={SECRET_HEADER: secret},
        trust_env=False,
    )
    assert posted.status_code == 503
    postgres_server.execute(f"ALTER DATABASE {database} ALLOW_CONNECTIONS true")
    table.finish()
    eventually(lambda: len(here.sql(LOCK_HOLDERS)) == 1)

    audit, doctor = here.start("audit"), here.start("doctor")
    assert (audit.ends(), doctor.ends()) == (0, 0), audit.output + doctor.output
    survivors = [service.process for service in (web, second, worker, beat)]
    for process in survivors:
        process.terminate()
    assert [process.ends() for process in survivors] == [0, 0, 0, 0]
    assert not telegram.calls("getUpdates")
    [(match_secret,)] = here.sql("SELECT secret FROM core_match")
    for process in here.processes:
        assert not any(word in process.output for word in (telegram.token, secret, match_secret))
