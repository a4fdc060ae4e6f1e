"""Dice pictures: 400 throws at 100 tables, with 150 ms sends and a restart half-way."""

from collections import Counter
from itertools import cycle

from tests.benchmarks.figures import Figure, at_most
from tests.benchmarks.stage import stage
from tests.benchmarks.tables import DICE, live_tables
from tests.benchmarks.tapping import answer_times, none_refused, tap_at, until_drawn


def measure():
    with stage(limited=True, keep_photos=True) as on:
        telegram = on.telegram
        tables = cycle(live_tables(telegram, 100, taps=4, games=[DICE], originals=100))
        telegram.faults.delay(0.15)
        bot, *_ = on.start()
        for restart in (True, False):
            answer_times(tap_at(25, 8, telegram, tables))
            until_drawn()
            if restart:
                bot.stop()
                bot.start()
                bot.wait_until_ready()

        uploads = Counter(file.content for file in telegram.files)
        by_id = sum(call.method == "editMessageMedia" and not call.uploaded for call in on.sends())
        yield Figure("distinct pictures", f"{len(uploads)}, in {uploads.total()} uploads")
        yield at_most("most uploads of one picture", max(uploads.values()), 1)
        yield Figure("sent by file_id", str(by_id))
        yield none_refused()
