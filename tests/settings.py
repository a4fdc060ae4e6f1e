"""The real settings, kept from the developer's own token, `.env` and data."""

import atexit
import gc
import os
import shutil
import sys
import tempfile

# Many images turn the cache off, and pytest then rewrites all of Hypothesis at every start.
sys.dont_write_bytecode = False
# Or the collector keeps looking through all that the imports have made.
gc.set_threshold(50_000)

_home = tempfile.mkdtemp(prefix="dragonbowl-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ.update(
    DRAGONBOWL_HOME=_home,
    TELEGRAM_BOT_TOKEN="",
    TELEGRAM_API_URL="http://127.0.0.1:9",
    TELEGRAM_PACING="",
    PUBLIC_URL="",
    TELEGRAM_WEBHOOK="",
    TELEGRAM_WEBHOOK_SECRET="",
    TIME_ZONE="",
    ALLOWED_GROUPS="",
    HSTS_SUBDOMAINS="",
    HSTS_PRELOAD="",
)
os.environ.setdefault("DATABASE_URL", "")
os.environ.setdefault("REDIS_URL", "")

from admin_site.settings import *  # noqa: E402, F403
from admin_site.settings import CELERY_BROKER_TRANSPORT_OPTIONS  # noqa: E402

CELERY_BROKER_TRANSPORT_OPTIONS["global_keyprefix"] = f"dragonbowl_test_{os.getpid()}:"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each test client begins by listing every static file.
WHITENOISE_AUTOREFRESH = True
