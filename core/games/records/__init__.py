"""Match records: write one, read one back, and check it by playing it again."""

from core.games.records.checking import Frame, Verdict, replay, verify
from core.games.records.errors import BadRecord, Dishonest, Malformed, WrongMove
from core.games.records.reading import read, read_file
from core.games.records.writing import RecordedMove, dumps, make_record

__all__ = [
    "BadRecord",
    "Dishonest",
    "Frame",
    "Malformed",
    "RecordedMove",
    "Verdict",
    "WrongMove",
    "dumps",
    "make_record",
    "read",
    "read_file",
    "replay",
    "verify",
]
