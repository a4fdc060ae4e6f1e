"""`python -m bot.locale [CODE ...]` brings the catalogues up to date, and starts any new ones."""

import argparse
import sys
from pathlib import Path

from babel import Locale, UnknownLocaleError

from bot.locale.catalogues import languages, unfinished, update
from bot.locale.extracting import ROOT, marked_texts


def main(arguments: list[str], root: Path = ROOT) -> int:
    parser = argparse.ArgumentParser(prog="python -m bot.locale", description=__doc__)
    parser.add_argument("new", nargs="*", type=_language, metavar="CODE", help="such as ko")
    new = parser.parse_args(arguments).new
    texts, left = marked_texts(root), 0
    for language in sorted({*languages(root), *new}):
        catalogue = update(language, texts, root)
        waiting = unfinished(catalogue)
        print(f"{language}: {len(catalogue)} texts, {len(waiting)} to translate or review")
        for message in waiting:
            print(f"  {'fuzzy' if message.fuzzy else 'new'}: {message.id!r}")
        left += len(waiting)
    return 1 if left else 0


def _language(code: str) -> str:
    try:
        return str(Locale.parse(code))
    except (ValueError, UnknownLocaleError):
        raise argparse.ArgumentTypeError(f"{code!r} is not a language code") from None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
