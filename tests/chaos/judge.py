"""Sets what the stand-in saw against what the database holds."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from tests.chaos.tables import DuelTable, buttons, match_of

ACCEPTED = ("🎲", "✓", "You drew", "You resigned", "You leave", "You left")
LONGEST_GAP = 10


class Judge:
    def __init__(self, crowd, matches):
        self.crowd, self.telegram, self.matches = crowd, crowd.telegram, matches
        self.taps = defaultdict(list)  # by match
        for tap in self.telegram.taps():
            self.taps[int(tap.data.split(":")[1])].append(tap)
        polls = [
            c.time for c in self.telegram.calls("getUpdates") if c.status == 200 and not c.fault
        ]
        self.outages = [gap for gap in pairwise(polls) if gap[1] - gap[0] > LONGEST_GAP]

    def findings(self):
        return {
            "acknowledged moves lost": list(self.lost()),
            "moves applied twice": list(self.twice()),
            "matches stuck": [
                f"match {match.id} is {'set aside' if match.set_aside else match.status}"
                for match in self.matches.values()
                if match.status != "finished" or match.reason == "cancelled"
            ],
            "time-outs caused by an outage": [why for _, why in self.time_outs() if why],
            "chats not showing their last state": list(self.stale()),
            "taps answered with an error": [
                f"{tap.data} by {tap.user.name}"
                for tap in self.telegram.taps()
                if tap.answer and "went wrong" in tap.answer.text
            ],
        }

    def figures(self):
        matches = [match for match in self.matches.values() if match.started]
        games = Counter(match.game for match in matches)
        prompts = self.crowd.diary.prompts
        ways = Counter(prompt.way for prompt in prompts.values())
        honest = Counter(prompt.way for prompt, why in self.time_outs() if not why)
        return {
            "matches": f"{len(matches)} ({games['chinchirorin']} dice, {games['dragon']} Dragon)",
            "live at once": self.most_at_once(),
            "taps": len(self.telegram.taps()),
            "moves acknowledged": sum(len(self.accepted(match)) for match in matches),
            "double taps": ways["double"],
            "throws before the banker's": sum(self.crowd.diary.ahead.values()),
            "typed throws": len(self.crowd.diary.rolls),
            "taps racing the clock": f"{ways['racing']} (the clock won {honest['racing']})",
            "honest time-outs of sleepers": honest["asleep"],
            f"gaps over {LONGEST_GAP} s in listening": len(self.outages),
            "boards left behind by a repeated send": self.strays(),
        }

    def most_at_once(self):
        spans = [(m.started, m.ended or float("inf")) for m in self.matches.values() if m.started]
        return max((sum(a <= start < b for a, b in spans) for start, _ in spans), default=0)

    def accepted(self, match):
        return [t for t in self.taps[match.id] if t.answer and t.answer.text.startswith(ACCEPTED)]

    def lost(self):
        for match in self.matches.values():
            for tap in self.accepted(match):
                made = any(self._is_made_by(made, tap) for made in match.moves)
                if not made and not self._rightly_dropped(match, tap):
                    yield f"{tap.data} was answered “{tap.answer.text}”, but is not in the log"
        for match_id in self.taps.keys() - self.matches.keys():
            yield f"match {match_id} was shown, but is not stored"

    def twice(self):
        rolls = defaultdict(list)
        for player, at, _ in self.crowd.diary.rolls:
            rolls[player.id].append(at)
        for match in self.matches.values():
            decisions = Counter(self._decision(tap) or tap.user for tap in self.accepted(match))
            for decision, count in decisions.items():
                if count > 1:
                    yield f"match {match.id} accepted {count} taps for decision {decision}"
            for made in match.moves:
                # A tap that got no answer may have been applied. One that was refused may not.
                if made.by != "player" or any(
                    self._is_made_by(made, tap) and (not tap.answer or tap in self.accepted(match))
                    for tap in self.taps[match.id]
                ):
                    continue
                typed = rolls[made.player]
                if made.move == "throw" and typed and typed[0] < made.at:
                    typed.pop(0)
                else:
                    yield f"match {match.id}: no one asked for {made.move} {made.decision}"
        opened = Counter(match.chat for match in self.matches.values())
        for table in self.crowd.tables:
            if opened[table.chat.id] > table.opened:
                yield f"chat {table.chat.id} has more matches than it asked for"

    def time_outs(self):
        """Each turn's prompt on which the clock ran out, and why that was unfair, if it was."""
        for match in self.matches.values():
            firsts = {
                m.turn: m for m in reversed(match.moves) if m.by == "clock" and m.move != "leave"
            }
            for made in firsts.values():
                prompt = self.crowd.diary.prompts.get((match.id, made.decision))
                where = f"match {match.id}, decision {made.decision}"
                if prompt is None:
                    yield None, f"{where} was never shown"
                    continue
                end = self._fair_deadline(prompt.shown_at, match.clock)
                if made.at < end:
                    yield prompt, f"{where} ran out {end - made.at:.2f} s early"
                elif prompt.acted_at and prompt.acted_at < end:
                    yield prompt, f"{where} was answered {end - prompt.acted_at:.2f} s in time"
                else:
                    yield prompt, ""

    def _fair_deadline(self, shown_at, clock):
        start = shown_at
        for began, ended in self.outages:
            if began < start + clock and ended > start:
                start = ended
        return start + clock

    def stale(self):
        tables = {table.chat.id: table for table in self.crowd.tables}
        for match in self.matches.values():
            table = tables[match.chat]
            places = [table.chat, *(table.in_private if isinstance(table, DuelTable) else ())]
            for place in places if match.status == "finished" else ():
                shown = self._about(match, place)
                if (shown or place is table.chat) and not (shown and _is_result(shown[-1], match)):
                    yield f"chat {place.id} does not show the end of match {match.id}"

    def strays(self):
        return sum(
            bool(buttons(message, "join", "throw", "panel"))
            for table in self.crowd.tables
            for message in self.telegram.bot_messages(table.chat)
        )

    def last_seen(self, match_id):
        """A match's last taps and screens, for finding out why it is stuck."""
        yield from self.taps[match_id][-6:]
        table = next(t for t in self.crowd.tables if t.chat.id == self.matches[match_id].chat)
        for place in (table.chat, *table.players):
            for message in self.telegram.chat(place).messages.values():
                if match_of(message) == match_id:
                    yield place.id, message.key, message.text, [b.data for b in message.buttons]

    def _about(self, match, place):
        messages = self.telegram.bot_messages(place)
        return [m for m in messages if match_of(m) == match.id or match.commitment in m.text]

    def _decision(self, tap):
        """A Throw button serves each player once in its round."""
        verb, match, *words = tap.data.split(":")
        if verb == "throw":
            return self.crowd.diary.rounds[int(match), int(words[0])], tap.user.id
        return int(words[0]) if verb == "move" else None

    def _rightly_dropped(self, match, tap):
        """It was made ahead, for a round that the banker then ended outright."""
        ahead = tap.data.startswith("throw") and tap.answer.text.startswith("✓")
        return ahead and self._decision(tap)[0] not in match.contested

    def _is_made_by(self, made, tap):
        return _is_made_by(made, tap, self._decision(tap))


def _is_made_by(made, tap, decision):
    verb, _, *words = tap.data.split(":")
    if (made.player, made.by) != (tap.user.id, "player"):
        return False
    if verb in ("leave", "yield"):
        return made.move == {"leave": "leave", "yield": "resign"}[verb]
    if verb not in ("throw", "move") or made.decision != decision:
        return False
    if verb == "throw":
        dice = " → ".join("spilled" if each == "spill" else "-".join(each) for each in made.throws)
        told = not tap.answer or tap.answer.text.startswith(("✓", f"🎲 {dice}:"))
        return made.move == "throw" and told
    choice = words[2]
    return made.move == (
        dict(enumerate(made.options)).get(int(choice)) if choice.isdigit() else choice
    )


def _is_result(message, match):
    text = message.text.replace("−", "-").replace(",", "")
    scores = [re.search(rf"{name}:? +[+±]?({points})\b", text) for _, name, points in match.seats]
    playable = buttons(message, "throw", "move", "pick", "join", "resign")
    told = "aborted" in text.lower() if match.reason == "aborted" else all(scores)
    return match.commitment in text and told and not playable
