"""The public port, through the real web server."""

import socket
from errno import EDQUOT
from io import StringIO
from types import SimpleNamespace
from unittest.mock import patch

import httpx
import pytest
from axes.models import AccessAttempt
from django.core.management import CommandError, call_command
from django.db import connection

from admin_site.running import disk, routes, web

# From the ranges kept for documentation. They appear only in headers; nothing connects to them.
VISITOR, CLAIMED = "203.0.113.9", "198.51.100.7"


@pytest.fixture
def site(transactional_db, monkeypatch):
    # Or the server's threads would hold the test database open.
    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", 0)
    with (
        web.listen("127.0.0.1", 0) as listener,
        routes.mini_app("1:token", web.root(listener)) as boards,
        routes.public(web.staff_site(), *boards.routes) as app,
        web.running(app, listener),
        httpx.Client(base_url=web.root(listener), trust_env=False, timeout=60) as client,
    ):
        yield client


@pytest.fixture
def fill_disk(monkeypatch):
    def fill():
        if connection.vendor == "sqlite":
            monkeypatch.setattr(disk, "LEAST_FREE", 2**62)
        else:
            options = connection.settings_dict["OPTIONS"]
            monkeypatch.setitem(options, "options", "-c temp_file_limit=0")
            connection.close()

    yield fill
    connection.close()


def test_headers_that_never_end_are_refused(site):
    with socket.create_connection((site.base_url.host, site.base_url.port), 30) as visitor:
        visitor.sendall(b"GET /healthz HTTP/1.1\r\nCookie: ".ljust(2**16 + 1, b"a"))
        assert visitor.recv(12) == b"HTTP/1.1 400"


def test_a_request_that_offers_http_2_keeps_its_body(site):
    token = site.get("/admin/login/").cookies["csrftoken"]
    offer = {"Connection": "Upgrade", "Upgrade": "h2c", "Cookie": f"csrftoken={token}"}
    form = {"csrfmiddlewaretoken": token}
    login = site.base_url.join("/admin/login/")
    assert httpx.post(login, data=form, headers=offer, trust_env=False).status_code == 200


def test_a_trailer_is_no_header(request, settings):
    settings.SECURE_HSTS_SECONDS = 60
    address = request.getfixturevalue("site").base_url
    with socket.create_connection((address.host, address.port), 30) as visitor:
        visitor.sendall(
            b"POST /healthz HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
            b"0\r\nX-Forwarded-Proto: https\r\n\r\n"
        )
        answer = visitor.recv(4096)
    assert answer.startswith(b"HTTP/1.1 200") and b"strict-transport" not in answer


def test_every_answer_over_https_has_the_same_hsts_header(request, settings):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    settings.SECURE_HSTS_SECONDS, settings.SECURE_HSTS_INCLUDE_SUBDOMAINS = 60, True
    site = request.getfixturevalue("site")

    for path in ("/admin/login/", "/readyz", "/healthz", "/app/", "/app/api/home"):
        answer = site.get(path, headers={"X-Forwarded-Proto": "https"})
        assert answer.headers["Strict-Transport-Security"] == "max-age=60; includeSubDomains", path
        assert answer.status_code != 404
        assert "Strict-Transport-Security" not in site.get(path).headers


@pytest.mark.postgresql
def test_a_full_disk_fails_readiness_and_doctor(site, fill_disk):
    fill_disk()
    answer = site.get("/readyz")
    assert (answer.status_code, answer.text) == (503, "waiting for disk space\n")
    assert site.get("/healthz").status_code == 200
    said = StringIO()
    with pytest.raises(CommandError, match="database"):
        call_command("doctor", stdout=said)
    assert "free some space" in said.getvalue()


def test_a_disk_with_room_that_takes_no_file_counts_as_full(monkeypatch, tmp_path):
    sqlite = SimpleNamespace(vendor="sqlite", settings_dict={"NAME": tmp_path / "games.sqlite3"})
    monkeypatch.setattr(disk, "connection", sqlite)
    assert disk.why_full() is None and not [*tmp_path.iterdir()]
    with patch("tempfile.TemporaryFile", side_effect=OSError(EDQUOT, "Disk quota exceeded")):
        assert "Disk quota exceeded" in disk.why_full()


@pytest.mark.parametrize(("proxies", "address"), [(1, VISITOR), (0, "127.0.0.1")])
def test_only_our_own_proxy_says_where_a_login_comes_from(site, settings, proxies, address):
    settings.PROXY_COUNT = proxies
    token = site.get("/admin/login/").cookies["csrftoken"]
    site.post(
        "/admin/login/",
        data={"username": "owl", "password": "wrong", "csrfmiddlewaretoken": token},
        headers=[("X-Forwarded-For", VISITOR), ("X_Forwarded_For", CLAIMED)],
    )
    assert AccessAttempt.objects.get().ip_address == address
