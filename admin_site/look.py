"""How the staff site looks."""

from typing import Any

UNFOLD: dict[str, Any] = {"SITE_TITLE": "Dragonbowl", "SITE_HEADER": "Dragonbowl"}
