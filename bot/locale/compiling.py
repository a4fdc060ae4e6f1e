"""Compiling the catalogues. The build runs this file alone, so it imports none of ours."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_catalogue(source: Path) -> None:
    """Writes the .mo beside the .po, which is where an editable install looks for it too."""
    with source.open("rb") as po:
        catalogue = read_po(po, abort_invalid=True)
    with source.with_suffix(".mo").open("wb") as mo:
        write_mo(mo, catalogue)


class CompileCatalogues(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root).glob("bot/locale/*/LC_MESSAGES/django.po"):
            compile_catalogue(source)
