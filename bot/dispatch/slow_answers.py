"""Working out a tap's answer apart from all handlers, so that no other tap waits for it."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.utils import translation
from django.utils.translation import gettext

from bot.routing.interaction import Answer, Interaction
from bot.ui.text import ANSWER_LIMIT, cut

log = logging.getLogger(__name__)


class SlowAnswers:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "answers")
        # Those who have one on its way, and so cannot queue more ahead of everyone else's.
        self._waiting: set[int] = set()

    async def of(self, interaction: Interaction) -> Answer:
        if not interaction.slow_answer or interaction.user.id in self._waiting:
            return interaction.answer
        self._waiting.add(interaction.user.id)
        try:
            loop = asyncio.get_running_loop()
            text = await loop.run_in_executor(self._thread, _worked_out, interaction)
        finally:
            self._waiting.remove(interaction.user.id)
        return Answer(cut(text, ANSWER_LIMIT), alert=True)

    def close(self) -> None:
        self._thread.shutdown()


def _worked_out(interaction: Interaction) -> str:
    assert interaction.slow_answer
    with translation.override(interaction.language):
        try:
            return interaction.slow_answer()
        except Exception:
            log.exception("A %r answer failed", interaction.verb[:20])
            return gettext("Something went wrong on our side.")
