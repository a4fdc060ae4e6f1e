import pytest
from django.core.exceptions import ImproperlyConfigured

from admin_site.environment import check_webhook_address

FAR_API = "https://bot-api.example.org"


@pytest.mark.parametrize(
    ("address", "cure"),
    [
        ("http://games.example.org", "https://"),
        ("https://games.example.org:8000", "443, 80, 88 or 8443"),
        ("https://localhost", "public"),
        ("https://web:8443", "public"),
        ("https://laptop.local", "public"),
        ("https://192.168.1.20", "public"),
        ("https://[2001:db8::1]", "IPv4"),
    ],
)
def test_an_address_that_telegram_cannot_call_is_refused_unless_the_api_is_local(address, cure):
    with pytest.raises(ImproperlyConfigured, match=cure):
        check_webhook_address(address, FAR_API)
    for near_api in ("http://127.0.0.1:8081", "http://localhost:8081", "http://[::1]:8081"):
        check_webhook_address(address, near_api)


@pytest.mark.parametrize("port", ["", ":443", ":80", ":88", ":8443"])
def test_a_public_https_address_on_one_of_telegrams_ports_is_taken(port):
    check_webhook_address(f"https://games.example.org{port}", FAR_API)
