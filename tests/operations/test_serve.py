"""`dragonbowl serve` and the other commands, as processes."""

import re
import socket
from importlib.metadata import version
from pathlib import Path

import httpx
from django.core.management import get_commands

from bot.practice.events import FIRST_USER
from tests.operations.installation import PATIENCE, Table, eventually, free_port, get
from tests.releases import stored

RECORD = Path(__file__).parents[1] / "data/records/dragon-towers.json"


def logs_in(port, password):
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as browser:
        browser.get("/admin/login/")
        form = {"username": "admin", "password": password}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        browser.post("/admin/login/", data=form)
        return browser.get("/admin/").status_code == 200


def opens_board(port):
    """The login that the practice chat gives its first player."""
    launch = {"user": FIRST_USER + 1, "webApp": f"http://127.0.0.1:{port}/app/"}
    url = f"http://127.0.0.1:{port}/practice/launch"
    return httpx.post(url, json=launch, trust_env=False, timeout=60).json()["init_data"]


def test_the_first_start_is_a_practice_chat_with_a_password_shown_once(here):
    port = free_port()
    here.env["DATABASE_URL"] = "postgres://nobody@127.0.0.1:9/real"
    first = here.start("serve", "--port", port).says("Ready.")
    password = re.search(r"password (\S+)", first.output)[1]
    assert f"http://127.0.0.1:{port}/admin/" in first.output
    assert get(port, "/practice/").status_code == get(port, "/readyz").status_code == 200
    assert get(port, "/practice/", headers={"Host": "games.example.org"}).is_client_error
    assert get(port, "/metrics").status_code == 404
    board = {"Authorization": f"tma {opens_board(port)}"}
    assert first.stop() == 0
    assert [path.name for path in here.home.glob("*.sqlite3")] == ["practice.sqlite3"]

    del here.env["DATABASE_URL"]
    second = here.start("serve", "--port", port)
    assert "There is no database" in here.refusal("web", "--port", 0)
    assert "password" not in second.says("Ready.").output
    assert logs_in(port, password)
    assert get(port, "/app/api/home", headers=board).status_code == 200


def test_with_a_token_in_dotenv_it_takes_a_webhook_and_goes_back_to_polling(
    here, telegram, api_url, fox, crane
):
    port, dotenv = free_port(), here.folder / ".env"
    here.copy_migrated()
    here.env["TELEGRAM_API_URL"] = api_url
    token = f"TELEGRAM_BOT_TOKEN={telegram.token}\n"
    dotenv.write_text(f"{token}TELEGRAM_WEBHOOK=on\nPUBLIC_URL=http://127.0.0.1:{port}\n")
    hooked = here.start("serve", "--port", port).says("by webhook")
    assert re.search(r"(@\w+) is listening .* send /dice\1\.", hooked.says("Ready.").output)
    table = Table(telegram, [fox, crane]).start()
    assert get(port, "/practice/").status_code == 404
    assert not telegram.calls("getUpdates")

    # SIGTERM comes while the next board is on its way, which must not then arrive unnoted.
    telegram.faults.delay(3)
    shown = table.button("throw")
    [(banker,)] = here.sql("SELECT turn_seat FROM core_match")
    telegram.answer(telegram.tap((fox, crane)[banker], *shown), PATIENCE)
    assert hooked.stop() == 0
    telegram.faults.clear()
    assert here.sql("SELECT count(*) FROM core_move WHERE by = 'player'") == [(1,)]
    noted = here.sql("SELECT shown_version = version FROM bot_post, core_match")
    assert noted == [(table.button("throw")[1] != shown[1],)]

    dotenv.write_text(token)
    polling = here.start("serve", "--port", port).says("is polling Telegram")
    eventually(lambda: telegram.webhook is None)
    table.finish()
    assert polling.stop() == 0
    assert "Traceback" not in polling.output + hooked.output


def test_whatever_stops_a_start_is_told_in_one_line(here, with_token):
    here.copy_migrated()
    serve = ("serve", "--port", 0)
    wrong_token = with_token | {"TELEGRAM_BOT_TOKEN": f"1234:{'wrong' * 7}"}
    with socket.create_server(("127.0.0.1", 0)) as taken:
        lines = {
            "copy the token again": here.refusal(*serve, **wrong_token),
            "stays on this machine": here.call_refused(*serve, "--host", "0.0.0.0", PRACTICE=True),
            "needs PUBLIC_URL": here.refusal(*serve, **with_token, TELEGRAM_WEBHOOK="on"),
            "Cannot reach Redis": here.call_refused(*serve, REDIS_URL="redis://127.0.0.1:9"),
            "pick another with --port": here.call_refused(
                "serve", "--port", taken.getsockname()[1]
            ),
            "needs TELEGRAM_BOT_TOKEN": here.call_refused("bot"),
            "set REDIS_URL": here.call_refused("worker"),
            "through Redis": here.call_refused("beat"),
        }
    here.env["DATABASE_URL"] = "postgres://fox:hush@127.0.0.1:9/real"
    lines["start PostgreSQL"] = here.call_refused(*serve, **with_token)
    for advice, line in lines.items():
        assert advice in line and "hush" not in line and "wrongwrong" not in line


def test_a_database_that_is_behind_or_ahead_of_the_code_is_refused(here):
    stored.load(stored.DUMPS[-1], here)
    here.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert "run `dragonbowl migrate`" in here.call_refused("web", "--port", 0)
    here.sql("INSERT INTO django_migrations VALUES (999, 'core', '9999_later', '2099-01-01')")
    assert "newer Dragonbowl" in here.call_refused("web", "--port", 0)


def test_verify_and_simulate_need_no_data_folder(here):
    (here.folder / "a file").touch()
    here.env["DRAGONBOWL_HOME"] = str(here.folder / "a file" / "data")
    assert "OK" in here.run("verify", RECORD)
    assert "usage" in here.run("simulate", "--help")
    assert "usage" in here.run("review", "--help")
    assert "set DRAGONBOWL_HOME" in here.refusal("audit")


def test_dotenv_is_read_as_people_save_it_and_a_mistake_does_not_print_its_line(here):
    dotenv = here.folder / ".env"
    dotenv.write_text("# Ours\r\nTIME_ZONE = 'Nowhere/Town' # a typo\r\n", encoding="utf-8-sig")
    assert "TIME_ZONE is not known" in here.refusal("migrate")

    for mistake in (": 123:hush", ":123:hush"):
        dotenv.write_text(f"TIME_ZONE=UTC\n\nTELEGRAM_BOT_TOKEN{mistake}\n")
        said = here.refusal("serve")
        assert said == "Line 3 of .env is not understood: write NAME=value, in UTF-8.\n"


def test_a_slip_in_the_database_url_is_told_in_one_line(here):
    url = "postgres://nobody@127.0.0.1:9"
    assert "DATABASE_URL names no database" in here.refusal("migrate", DATABASE_URL=url)
    here.env["DATABASE_URL"] = f"{url}/games?sslmod=x"
    line = here.call_refused("migrate")
    assert "DATABASE_URL" in line and "sslmod" in line


def test_the_command_tells_its_own_version_and_commands(here):
    assert here.run("--version") == f"{version('dragonbowl')}\n"
    own = [name for name, app in get_commands().items() if app in ("admin_site", "core")]
    assert set(own) <= set(re.findall(r"\w+", here.run("--help")))
