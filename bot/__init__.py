"""Everything that knows of Telegram."""

import core  # noqa: F401 (it keeps this package's old names working too)
