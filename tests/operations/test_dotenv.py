"""`.env` as people save it."""

import os
from pathlib import Path
from unittest.mock import patch

import pytest
from django.core.exceptions import ImproperlyConfigured

from admin_site import environment

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text()
NAME, TOKEN = "TELEGRAM_BOT_TOKEN", "1234:a-b_c"
LINE = f"{NAME}={TOKEN}\n"


@pytest.fixture
def token_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content, **exported):
        Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
        with patch.dict(os.environ, exported, clear=True):
            environment.read_dotenv()
            return environment.setting(NAME)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_token_added_to_the_example_counts_however_it_is_written(token_in, encoding, newline):
    for line in (
        LINE,
        f'export {NAME}="{TOKEN}"',
        f"  {NAME} = '{TOKEN}'  # ours\n",
        f"{NAME}={TOKEN} # ours\n\n",
        f"{NAME}=1:old\n{LINE}# {NAME}=1:older\n",
    ):
        assert token_in((EXAMPLE + line).replace("\n", newline).encode(encoding)) == TOKEN


def test_a_later_empty_line_unsets_and_the_environment_wins(token_in):
    assert token_in(f"{LINE}{NAME}=\n") == token_in(f"{NAME}= # from BotFather\n") == ""
    assert token_in(LINE + LINE, **{NAME: "1:exported"}) == "1:exported"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LINE.encode("utf-16"), "must be UTF-8"),
        (b"A=1\n" + LINE.encode("utf-16-le"), "Line 2 .* in UTF-8"),
        (f"A=1\r\n\r\n{NAME}: {TOKEN}", "Line 3"),
        (f"A=1\n\u200b{LINE}", "Line 2"),
        (f'{NAME}="{TOKEN}', "Line 1"),
    ],
    ids=["UTF-16", "two encodings", "a colon", "an unseen character", "an open quote"],
)
def test_what_cannot_be_read_is_refused_without_quoting_it(token_in, content, cause):
    with pytest.raises(ImproperlyConfigured, match=cause) as refused:
        token_in(content)
    assert TOKEN not in str(refused.value)


def test_a_folder_or_key_that_is_closed_to_this_user_is_told_in_a_line(token_in, tmp_path):
    # No mode closes anything to root, as whom the tests may run.
    denied = PermissionError(13, "Permission denied")
    with (
        patch.object(Path, "open", side_effect=denied),
        pytest.raises(ImproperlyConfigured, match="Permission denied"),
    ):
        environment.dotenv()
    with (
        patch.object(Path, "read_text", side_effect=denied),
        pytest.raises(ImproperlyConfigured, match="as the user who owns it"),
    ):
        environment.secret_key(tmp_path)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("", ""),
        ("Https://games.example.org/", "https://games.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://games.テスト:8443", "https://games.xn--zckzah:8443"),
    ],
)
def test_the_public_address_is_read_as_a_browser_would(monkeypatch, typed, read):
    monkeypatch.setenv("PUBLIC_URL", typed)
    assert environment.public_url() == read
