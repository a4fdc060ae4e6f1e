"""Buttons that lead into the menu, and back through it."""

from dataclasses import replace

from django.utils.translation import gettext

from bot.ui.screen import Button, Screen, button


def menu_button(label: str, page: str, *words: str) -> Button:
    return button(label, "menu", page, *words)


def command_button(label: str, command: str) -> Button:
    return button(label, f"/{command}")


def back_to(page: str, screen: Screen) -> Screen:
    return replace(screen, buttons=[*screen.buttons, [menu_button(gettext("◀️ Back"), page)]])


def setup_button() -> Button:
    return button(gettext("🛠 Set up"), "setup")
