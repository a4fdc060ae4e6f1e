"""Text from outside, made safe to print in a message."""

ECHO_LENGTH = 40


def printable(text: str) -> str:
    """Spells out whatever could break a line, steer a terminal or fail to encode."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def quoted(text: str) -> str:
    """A stranger's text, cut short enough to echo."""
    shown = printable(text[: ECHO_LENGTH + 1])
    return f'"{shown}"' if len(shown) <= ECHO_LENGTH else f'"{shown[:ECHO_LENGTH]}..."'
