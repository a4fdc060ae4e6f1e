"""What a game is asked to put into words. A game overrides only what differs."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext, gettext_noop, pgettext

from core.games.protocol import CANCELLED, By, Event

# Stands for the ending, or the event, when a group admin made a player leave or resign.
REMOVED = "removed"


class Ending(NamedTuple):
    """One way for a match to end, as each place says it."""

    # For chat.
    announcement: str
    # For a record's check, and for `Policy.verdict` unless the game has more to say.
    sentence: str
    # For the staff's lists, in English.
    label: str


class Wording:
    """Every method answers in the active language, except where it says that it is for staff."""

    def endings(self) -> dict[str, Ending]:
        """By `Match.reason`. A game adds its own to these."""
        cancelled = gettext("The match was cancelled.")
        expired = gettext("⌛ This lobby has expired.")
        emptied = gettext("🚪 Everyone left, so this lobby has expired.")
        return {
            CANCELLED: Ending(cancelled, cancelled, "Cancelled"),
            "expired": Ending(expired, "", "No one started it"),
            "emptied": Ending(emptied, "", "Everyone left"),
            "declined": Ending(gettext("🚪 The challenge was declined."), "", "Declined"),
        }

    def ending(self, reason: str) -> Ending:
        """All empty for a match that goes on."""
        over = gettext("The match is over.") if reason else ""
        label = reason.replace("_", " ").capitalize()
        return self.endings().get(reason) or Ending(over, over, label)

    def moment_name(self, moment: int | None) -> str:
        """A moment is what a dispute can be about."""
        return self.numbered_moment(moment) if moment else gettext("The whole match")

    def numbered_moment(self, number: int) -> str:
        return gettext("Round %(number)d") % {"number": number}

    def tell(self, event: Event, names: Sequence[str]) -> list[str]:
        """An event as sentences. Events hold public facts only. `names` are by seat."""
        facts = {**event, "name": names[event["seat"]], **self.event_facts(event)}
        payments = [
            gettext("%(payer)s paid %(amount)d to %(payee)s.")
            % {"payer": names[payer], "payee": names[payee], "amount": amount}
            for payer, payee, amount in event.get("paid", ())
        ]
        return [self.event_template(event) % facts, *payments]

    def event_templates(self) -> dict[str, str]:
        """By an event's kind. They may use `name`, the event's own keys and `event_facts`.

        They are not yet translated, since a live board needs only a few for each move.
        """
        return {
            "joined": gettext_noop("%(name)s joined the table."),
            REMOVED: gettext_noop("A group admin removed %(name)s."),
            "resign": gettext_noop("%(name)s resigned."),
            "forfeit": gettext_noop("%(name)s ran out of time once too often."),
        }

    @cached_property
    def _templates(self) -> dict[str, str]:
        return self.event_templates()

    def event_template(self, event: Event) -> str:
        template = self._templates.get(event["kind"])
        return gettext(template) if template else gettext("%(name)s made a move.")

    def event_facts(self, event: Event) -> dict[str, Any]:
        return {}

    def rate_rows(self, rules: Mapping[str, Any]) -> list[tuple[str, str]]:
        """For staff: what a match was played for."""
        return [("Rate", f"{rules['rate']:,}")]

    def goal(self, rules: Mapping[str, Any]) -> str:
        """In a line, for someone who has never played."""
        return ""

    def rules_note(self, rules: Mapping[str, Any]) -> str:
        """What someone watching a replay should know of the rules that it was played by."""
        return ""

    def record_words(self) -> dict[str, str]:
        """For the check in the browser: a record's keys, and the words in its moves and throws."""
        endings = {f"reason:{reason}": each.sentence for reason, each in self.endings().items()}
        return endings | {
            "missing": gettext("Not there"),
            "player": gettext("Player %(number)d"),
            "reason": gettext("How it ended"),
            "points": gettext("Points"),
            "rate": gettext("Rate"),
            "ruleset": gettext("Rule set"),
            "join": pgettext("move", "Join"),
            "forfeit": pgettext("move", "Forfeit"),
            f"by:{By.CLOCK}": gettext("Time ran out"),
            f"by:{By.COMPUTER}": gettext("Computer"),
            f"by:{By.AUTO}": gettext("Played automatically"),
        }
