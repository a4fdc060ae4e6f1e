"""The faults. One counts only if it struck while a move was made and not yet answered."""

import random
import time
from collections import Counter

# A stand-in's fault that meets no call in this long is called off, and tried again.
WINDOW = 3
PATIENCE = 60
BLACKOUT = 11


class Becalmed(Exception):
    """Play has stopped, so no fault can strike it."""


class Storm:
    def __init__(self, site, crowd, seed, pause):
        self.site, self.crowd, self.telegram = site, crowd, crowd.telegram
        self.faults, self.rng, self.pause = self.telegram.faults, random.Random(seed), pause
        self.struck = Counter()
        self.deaths = Counter()  # of roles that ended unasked
        self.kinds = {
            "bot killed": self._kill_bot,
            "worker killed": lambda: self._kill("worker"),
            "beat killed": lambda: self._kill("beat"),
            "web killed": self._kill_web,
            "Redis restarted empty": lambda: self._restart(site.redis),
            "PostgreSQL restarted": lambda: self._restart(site.postgres),
            "updates repeated": self._repeat,
            "updates reordered": lambda: self._garble("reorder"),
            "time-out after delivering": self._time_out,
            "429": lambda: self._refuse(429),
            "5xx": lambda: self._refuse(self.rng.choice((500, 502, 503, 504))),
        }

    def blow(self, faults, blackouts, switch):
        """Every kind strikes once in each round, in an order drawn from the seed.

        With `switch`, polling gives way to the webhook after half of them.
        """
        rounds = -(-faults // len(self.kinds))
        orders = [self.rng.sample(list(self.kinds), len(self.kinds)) for _ in range(rounds)]
        for number, order in enumerate(orders, start=1):
            for place, kind in enumerate(order, start=(number - 1) * len(order)):
                if switch and place == rounds * len(order) // 2:
                    self._strike("bots and web killed, to go on by webhook", self._switch)
                self._strike(kind, self.kinds[kind])
            if number * blackouts // rounds > (number - 1) * blackouts // rounds:
                self._strike(f"Telegram unreachable for {BLACKOUT} s", self._black_out)
            yield number, rounds

    def wait_for(self, condition, seconds=PATIENCE, step=0.05):
        """Supervises the roles meanwhile. Returns the condition's value, or None."""
        give_up_at = time.monotonic() + seconds
        while time.monotonic() < give_up_at:
            self.crowd.check()
            self.deaths.update(role.name for role in self.site.revive())
            if found := condition():
                return found
            time.sleep(step)
        return None

    def _strike(self, kind, fault):
        began = time.time()
        while not fault():
            if time.time() > began + PATIENCE:
                raise Becalmed(f"“{kind}” found no move in flight for {PATIENCE} s")
        self.struck[kind] += 1
        # The next fault is to hit a service that works, not the wreck of the last.
        ended = time.time()
        self.wait_for(lambda: time.time() > ended + self.pause and self.crowd.served_since(ended))

    def _mid_move(self, in_flight=None):
        """At some point on a move's way: before it is stored, or between commit and answer."""
        in_flight = in_flight or self.crowd.moves_in_flight
        if not self.wait_for(in_flight, WINDOW, step=0.002):
            return False
        time.sleep(self.rng.uniform(0, 0.02))
        return bool(in_flight())

    def _kill_bot(self):
        leader = self.wait_for(self.site.leading_bot, WINDOW)
        return self._restart(leader, wait=False) if leader else False

    def _kill(self, role):
        """All copies at once, or another would simply do the work."""
        copies = self._copies(role)
        if not self.wait_for(lambda: all(each.ready for each in copies), WINDOW):
            return False
        return self._restart(*copies, wait=False)

    def _kill_web(self):
        return self._restart(*self._copies("web"), in_flight=self.crowd.posts_in_flight)

    def _switch(self):
        self.site.configure(TELEGRAM_WEBHOOK="on")
        return self._restart(*self._copies("bot"), *self._copies("web"), wait=False)

    def _copies(self, role):
        return [each for each in self.site.roles if each.name.startswith(role)]

    def _restart(self, *processes, wait=True, in_flight=None):
        if not self._mid_move(in_flight):
            return False
        for process in processes:
            process.kill()
        for process in processes:
            process.start()
            if wait:
                process.wait_until_ready()
        return True

    def _garble(self, kind):
        before = self.faults.struck[kind]
        setattr(self.faults, f"{kind}_updates", 1.0)
        seen = before

        def struck_mid_move():
            nonlocal seen
            fresh, seen = self.faults.struck[kind] > seen, self.faults.struck[kind]
            return fresh and self.crowd.moves_in_flight()

        struck = self.wait_for(struck_mid_move, WINDOW, step=0.002)
        # From its first strike on, it goes on now and then.
        setattr(self.faults, f"{kind}_updates", 0.1)
        return bool(struck)

    def _repeat(self):
        """Old commands too, which find their players on turn again."""
        if not self._garble("repeat"):
            return False
        for _, _, update in self.crowd.diary.rolls[-200:]:
            self.telegram.inject(update)
        return True

    def _time_out(self):
        return self._aim(self.faults.time_out)

    def _refuse(self, status):
        wait = self.rng.randint(1, 8)
        return self._aim(lambda **when: self.faults.fail(status, retry_after=wait, **when))

    def _aim(self, arm):
        """At the answer to a move, which it must strike, and at sends, edits and polls."""
        if not self._mid_move():
            return False
        at_answers = arm(method="answer", times=2)
        arm(method="send", times=2)
        arm(method="edit", times=4)
        if self.rng.random() < 0.3:
            arm(method="getWebhookInfo" if self.telegram.webhook else "getUpdates")
        return bool(self.wait_for(lambda: at_answers.struck, WINDOW, step=0.01))

    def _black_out(self):
        if not self._mid_move():
            return False
        self.faults.unreachable = True
        self.wait_for(lambda: False, BLACKOUT)
        self.faults.unreachable = False
        return True
