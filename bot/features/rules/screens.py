"""The guide to each game. Every page has a picture, so that turning one is a single edit."""

from django.utils.translation import gettext

from bot.games.face import Face, GuidePage
from bot.games.registry import FACES
from bot.ui.screen import Screen, button, shared_picture
from bot.ui.text import joined, paragraphs, tagged
from core.models import RateVersion
from core.policies.pictures import draw_all_games


def guides() -> dict[str, Face]:
    """They go by the names of their games' commands."""
    return {face.policy.short_name: face for face in FACES.values()}


def contents_screen(bot_name: str) -> Screen:
    faces = FACES.values()
    text = paragraphs(tagged("b", gettext("Which game?")), joined(face.about() for face in faces))
    buttons = [
        *([button(face.policy.label, "rules", guide, 1)] for guide, face in guides().items()),
        *([lesson] for face in faces for lesson in face.lesson_buttons(bot_name)),
    ]
    return Screen(text, buttons, shared_picture(draw_all_games))


def pages_of(guide: str, rates: RateVersion, rate: int) -> list[GuidePage]:
    return guides()[guide].guide(rates, rate)


def page_screen(guide: str, pages: list[GuidePage], number: int, bot_name: str) -> Screen:
    """Pages are numbered from 1."""
    page, face = pages[number - 1], guides()[guide]
    heading = joined([tagged("b", page.title), f"{number}/{len(pages)}"], " · ")
    turns = [button(gettext("◀️ Back"), "rules", *((guide, number - 1) if number > 1 else ("all",)))]
    if number < len(pages):
        turns.append(button(f"{pages[number].title} ▶️", "rules", guide, number + 1))
        return Screen(paragraphs(heading, page.text), [turns], page.picture)
    turns.append(button(gettext("📖 Both games"), "rules", "all"))
    onward = [*face.lesson_buttons(bot_name), button(gettext("▶️ Play"), "open", face.policy.name)]
    return Screen(paragraphs(heading, page.text), [turns, onward], page.picture)
