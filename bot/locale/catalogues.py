"""Reading the catalogues, and merging the source's texts into them."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from bot.locale.compiling import compile_catalogue
from bot.locale.extracting import ROOT


def languages(root: Path = ROOT) -> list[str]:
    return sorted(po.parts[-3] for po in root.glob("bot/locale/*/LC_MESSAGES/django.po"))


def path_of(language: str, root: Path = ROOT) -> Path:
    return root / "bot" / "locale" / language / "LC_MESSAGES" / "django.po"


def read(language: str, root: Path = ROOT) -> Catalog:
    with path_of(language, root).open("rb") as po:
        return read_po(po, abort_invalid=True)


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A text or a translation as a list, whether or not it has plural forms."""
    return [text] if isinstance(text, str) else list(text or [""])


def unfinished(catalogue: Catalog) -> list[Message]:
    return [each for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))]


def update(language: str, texts: Catalog, root: Path = ROOT) -> Catalog:
    """A reworded text keeps its old translation, marked fuzzy. One that is gone is dropped."""
    path = path_of(language, root)
    if path.exists():
        catalogue = read(language, root)
    else:
        catalogue = Catalog(language, header_comment="", project="Dragonbowl", fuzzy=False)
    catalogue.update(texts, update_creation_date=False)
    written = io.BytesIO()
    # No line numbers, so that moving code does not change the catalogues.
    write_po(written, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(written.getvalue().rstrip() + b"\n")
    compile_catalogue(path)
    return catalogue
