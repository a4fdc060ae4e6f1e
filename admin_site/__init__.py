"""Settings, the staff's site, the replay page, and the commands that run each role."""

import core  # noqa: F401 (it keeps this package's old names working too)
