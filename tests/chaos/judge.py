"""Sets what the stand-in saw against what the database holds."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from tests.chaos.leaks import Leaks
from tests.chaos.tables import buttons, match_of

ACCEPTED = ("🎲", "✓", "You drew", "You resigned", "You leave", "You left")
LONGEST_GAP = 10


class Judge:
    def __init__(self, crowd, matches, tournaments):
        self.crowd, self.telegram, self.matches = crowd, crowd.telegram, matches
        self.tournaments = tournaments
        self.taps, self.requests = defaultdict(list), defaultdict(list)  # by match
        for tap in self.telegram.taps():
            if not tap.data.startswith("cup:"):
                self.taps[int(tap.data.split(":")[1])].append(tap)
        for request in crowd.web.requests:
            self.requests[request.match].append(request)
        self.outages = [g for g in pairwise(_listening(self.telegram)) if g[1] - g[0] > LONGEST_GAP]
        self.leaks = Leaks(matches, self.telegram.all_shown())

    def findings(self):
        return {
            "acknowledged moves lost": list(self.lost()),
            "moves applied twice": list(self.twice()),
            "hands leaked": self.leaks.found,
            "matches stuck": [
                f"match {match.id} is {'set aside' if match.set_aside else match.status}"
                for match in self.matches.values()
                if (match.status != "finished" or match.reason == "cancelled")
                # A search ends so when it is called off, or is paired into another.
                and not (match.direct and match.status == "closed")
            ],
            "tournaments stuck": list(self.stuck_tournaments()),
            "time-outs caused by an outage": [why for _, why in self.time_outs() if why],
            "chats not showing their last state": list(self.stale()),
            "taps answered with an error": [
                f"{tap.data} by {tap.user.name}"
                for tap in self.telegram.taps()
                if tap.answer and "went wrong" in tap.answer.text
            ]
            + [str(request) for request in self.crowd.web.requests if request.status == 500],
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
            "moves acknowledged": sum(len(self.accepted(m) + self.granted(m)) for m in matches),
            **self.coverage(),
            "moves posted and left in doubt": sum(r.in_doubt for r in self.crowd.web.requests),
            "double taps": ways["double"],
            "throws before the banker's": sum(self.crowd.diary.ahead.values()),
            "typed throws": len(self.crowd.diary.rolls),
            "taps racing the clock": f"{ways['racing']} (the clock won {honest['racing']})",
            "honest time-outs of sleepers": honest["asleep"],
            f"gaps over {LONGEST_GAP} s in listening": len(self.outages),
            "boards left behind by a repeated send": self.strays(),
        }

    def coverage(self):
        """A run in which one of these is nought has proved nothing about it."""
        drawn = {duel for tournament in self.tournaments for duel in tournament.duels}
        direct = {match.id for match in self.matches.values() if match.direct and match.started}
        return {
            "moves acknowledged by the API": sum(r.status == 200 for r in self.crowd.web.requests),
            "throws acknowledged by the API": sum(
                r.status == 200 and bool(r.round) for r in self.crowd.web.requests
            ),
            "moves won by the second copy of web": sum(
                r.status == 200 and r.to_second_copy for r in self.crowd.web.requests
            ),
            "duels by /find": len(direct - drawn),
            "tournaments": len(self.tournaments),
            "duels in tournaments": len(drawn),
        } | {f"own hands seen {where}": count for where, count in self.leaks.own_hands.items()}

    def stuck_tournaments(self):
        ended = {club.chat.id: club.ended for club in self.crowd.clubs}
        for each in self.tournaments:
            if not each.has_champion:
                yield f"tournament {each.id} is {each.status} in round {each.round}"
            elif each.id > ended[each.chat]:
                yield f"chat {each.chat} does not show the end of tournament {each.id}"

    def most_at_once(self):
        spans = [(m.started, m.ended or float("inf")) for m in self.matches.values() if m.started]
        return max((sum(a <= start < b for a, b in spans) for start, _ in spans), default=0)

    def accepted(self, match):
        taps = self.taps[match.id] if match.started else ()
        return [tap for tap in taps if tap.answer and tap.answer.text.startswith(ACCEPTED)]

    def granted(self, match):
        return [request for request in self.requests[match.id] if request.status == 200]

    def lost(self):
        for match in self.matches.values():
            for tap in self.accepted(match):
                made = any(self._is_made_by(made, tap) for made in match.moves)
                if not made and not self._rightly_dropped(match, tap):
                    yield f"{tap.data} was answered “{tap.answer.text}”, but is not in the log"
            for request in self.granted(match):
                # A throw made ahead is dropped if the banker then ends the round outright.
                owed = not request.round or request.round in match.contested
                if owed and not any(_is_posted_by(made, request) for made in match.moves):
                    yield f"{request} is not in the log"
        for match_id in (self.taps.keys() | self.requests.keys()) - self.matches.keys():
            yield f"match {match_id} was shown, but is not stored"

    def twice(self):
        rolls = defaultdict(list)
        for player, at, _ in self.crowd.diary.rolls:
            rolls[player.id].append(at)
        for match in self.matches.values():
            decisions = Counter(self._decision(tap) or tap.user for tap in self.accepted(match))
            decisions.update(request.decides or request.user for request in self.granted(match))
            for decision, count in decisions.items():
                if count > 1:
                    yield f"match {match.id} accepted {count} moves for decision {decision}"
            for made in match.moves:
                # A tap that got no answer may have been applied. One that was refused may not.
                if made.by != "player" or any(
                    self._is_made_by(made, tap) and (not tap.answer or tap in self.accepted(match))
                    for tap in self.taps[match.id]
                ):
                    continue
                if any(
                    _is_posted_by(made, request) and (request.in_doubt or request.status == 200)
                    for request in self.requests[match.id]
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
            needed = [player for player, *_ in match.seats] if match.direct else [match.chat]
            panels = [] if match.direct else [player.id for player in tables[match.chat].in_private]
            for place in needed + panels if match.status == "finished" else ():
                shown = self._about(match, place)
                if (shown or place in needed) and not (shown and _is_result(shown[-1], match)):
                    seen = [(message.id, message.text[:200]) for message in shown[-3:]]
                    yield f"chat {place} does not show the end of match {match.id}: {seen}"

    def strays(self):
        return sum(
            bool(buttons(message, "join", "throw", "panel"))
            for table in self.crowd.tables
            for message in self.telegram.bot_messages(table.chat)
        )

    def last_seen(self, match_id):
        """A match's last taps and screens, for finding out why it is stuck."""
        yield from self.taps[match_id][-6:]
        yield from self.requests[match_id][-6:]
        match = self.matches[match_id]
        for place in filter(None, (match.chat, *(player for player, *_ in match.seats))):
            for message in self.telegram.chat(place).messages.values():
                if match_of(message) == match_id:
                    yield place, message.key, message.text, [b.data for b in message.buttons]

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


def _listening(telegram):
    """When the bot polled or, once it had set its webhook, asked after that."""
    way = "getUpdates"
    for call in telegram.calls():
        if call.method == "setWebhook":
            way = "getWebhookInfo"
        elif call.method == way and call.status == 200 and not call.fault:
            yield call.time


def _is_posted_by(made, request):
    same = (made.player, made.by, made.move) == (request.user.id, "player", request.move)
    return same and (made.move == "resign" or made.decision == request.decides)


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
    scored = buttons(message, "again") if match.direct else all(scores)
    told = "aborted" in text.lower() if match.reason == "aborted" else scored
    return match.commitment in text and told and not playable
