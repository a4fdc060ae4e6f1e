import json

import pytest

from core.games.records import Malformed, read, read_file
from core.games.records.reading import MAX_BYTES
from tests.core.games.records.samples import DICE, sample, text_of

TEXT = text_of(DICE)


def refusal(data):
    with pytest.raises(Malformed) as caught:
        read(data)
    return str(caught.value)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_unicode_is_read_with_or_without_a_byte_order_mark(encoding, mark):
    assert read((mark + TEXT).encode(encoding)) == sample(DICE)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(TEXT.replace("\n", "\r\n"), id="crlf"),
        pytest.param(f"\n\n {TEXT}\n\n", id="blank lines"),
        pytest.param(json.dumps(sample(DICE), indent="\t"), id="tabs and escapes"),
        pytest.param(json.dumps(sample(DICE), sort_keys=True), id="sorted on one line"),
    ],
)
def test_layout_does_not_matter(text):
    assert read(text.encode()) == sample(DICE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_at_any_byte_is_called_cut_short(encoding):
    data = TEXT.rstrip().encode(encoding)
    for length in range(3, len(data)):
        assert "cut short" in refusal(data[:length]), length


REFUSED = {
    "empty": (b"", "Expecting value: line 1 column 1"),
    "legacy encoding": (TEXT.encode("shift_jis", "replace"), "'utf-8' codec can't decode"),
    "web page": (b"<!doctype html>", "not JSON"),
    "number as text": (b'{"format": "1"}', 'must be a whole number, not the text "1"'),
    "number with a point": (b'{"format": 1.0}', "must be a whole number, not 1.0"),
    "list": (b"[1]", "not a match record"),
    "other json": (b'{"name": "Fox"}', "not a match record"),
    "later format": (b'{"format": 3}', "unknown format 3"),
    "two records": (TEXT.encode() * 2, "Extra data: line 17"),
    "repeated key": (b'{"format": 1, "a": {"\\n": 1, "\\n": 2}}', 'key "\\n" appears twice'),
    "endless lists": (b"[" * 100_000, "nested more than 32"),
    "endless objects": (b'{"a":' * 100_000, "nested more than 32"),
    "deep": (b'{"format": 1, "a": ' + b"[" * 32 + b"]" * 32 + b"}", "nested more than 32"),
    "huge number": (b'{"format": ' + b"9" * 100_000 + b"}", "more than 100 digits"),
    "huge exponent": (b'{"format": 1e999999999}', "must be a whole number"),
    "not a number": (b'{"format": 1, "a": NaN}', "NaN is not"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_no_record_is_refused_with_its_cause(case):
    data, reason = REFUSED[case]
    assert reason in refusal(data)


def test_the_size_limit_is_ten_megabytes():
    assert read(TEXT.encode().ljust(10_000_000)) == sample(DICE)
    assert "over 10 MB" in refusal(TEXT.encode().ljust(10_000_001))


def test_a_huge_file_is_not_read_to_its_end(tmp_path, monkeypatch):
    path = tmp_path / "huge.json"
    with path.open("wb") as file:
        file.truncate(3 * MAX_BYTES)
    monkeypatch.setattr("core.games.records.reading.read", len)
    assert read_file(path) == MAX_BYTES + 1
