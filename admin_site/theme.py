"""How the staff site looks."""

from typing import Any

_SHADES = (50, 100, 200, 300, 400, 500, 600, 700, 800, 900, 950)
_LIGHTNESS = (98, 95, 90, 84, 76, 66, 51, 45, 39, 34, 26)
_CHROMA = (0.014, 0.04, 0.07, 0.1, 0.12, 0.12, 0.1, 0.085, 0.07, 0.06, 0.045)
JADE = {
    str(shade): f"oklch({lightness}% {chroma} 175)"
    for shade, lightness, chroma in zip(_SHADES, _LIGHTNESS, _CHROMA, strict=True)
}

UNFOLD: dict[str, Any] = {
    "SITE_TITLE": "Dragonbowl",
    "SITE_HEADER": "Dragonbowl",
    "SITE_SYMBOL": "casino",
    "SITE_URL": None,
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": "/static/staff/icon.svg"}],
    "SHOW_HISTORY": False,
    "COLORS": {"primary": JADE},
    "STYLES": ["/static/staff/site.css"],
    "SCRIPTS": ["/static/staff/once.js"],
    "SIDEBAR": {"navigation": "admin_site.admin.menu.menu"},
    "DASHBOARD_CALLBACK": "admin_site.admin.home.home",
    "ENVIRONMENT": "admin_site.admin.menu.practice_label",
}
