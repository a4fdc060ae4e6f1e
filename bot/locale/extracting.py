"""Finding the marked texts in the source, without GNU gettext."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
# The staff's pages are in English only.
SOURCES = (
    "bot/**/*.py",
    "core/**/*.py",
    "admin_site/replay/**/*.py",
    "admin_site/competitions/*_page.py",
    "admin_site/templates/replay/**/*.html",
    "admin_site/templates/games/check.html",
    "core/games/*/templates/*/check.html",
    "admin_site/templates/competitions/*.html",
)
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
    "gettext_noop": None,
}
_MARKED = re.compile(rf"\b({'|'.join(KEYWORDS)})\s*\(")


def marked_texts(root: Path = ROOT) -> Catalog:
    texts = Catalog()
    for path in _sources(root):
        source = _as_python(path)
        # Reading is slow, and most files have no texts.
        if not _MARKED.search(source):
            continue
        found = extract("python", io.BytesIO(source.encode()), KEYWORDS, ["Translators"])
        place = path.relative_to(root).as_posix()
        for line, text, comments, context in found:
            texts.add(text, locations=[(place, line)], auto_comments=comments, context=context)
    return texts


def _sources(root: Path) -> Iterator[Path]:
    for pattern in SOURCES:
        yield from sorted(root.glob(pattern))


def _as_python(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return source
    # Django blanks out all but the calls, and keeps indents that Python would refuse.
    return "\n".join(line.strip() for line in templatize(source).splitlines())
