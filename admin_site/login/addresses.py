"""Where a request comes from."""

from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest


def visitor_address(request: HttpRequest) -> str | None:
    forwarded = request.headers.get("X-Forwarded-For", "")
    return address_behind_proxies(forwarded, request.META.get("REMOTE_ADDR") or "")


def address_behind_proxies(forwarded_for: str, peer: str) -> str | None:
    # Each proxy appends whom it heard from; anything further left is the visitor's own claim.
    hops = forwarded_for.split(",")
    vouched = hops[-settings.PROXY_COUNT] if 0 < settings.PROXY_COUNT <= len(hops) else ""
    return _tidy(vouched) or _tidy(peer)


def _tidy(text: str) -> str | None:
    text = text.strip()
    # Some proxies add the port.
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to pick addresses from.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False)[0])
    return str(address)
