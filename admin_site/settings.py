"""Settings, from the environment or a `.env` file. docs/settings.md lists them."""

import os
import secrets
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

from admin_site import environment
from admin_site.environment import setting, switch, url_setting
from core.games.catalogue import GAMES

django_stubs_ext.monkeypatch()
environment.read_dotenv()
# Or python-telegram-bot warns of its coming change of type at the first 429.
os.environ.setdefault("PTB_TIMEDELTA", "1")

DRAGONBOWL_HOME = environment.data_folder()
PUBLIC_URL = environment.public_url()
TELEGRAM_BOT_TOKEN = setting("TELEGRAM_BOT_TOKEN")
TELEGRAM_API_URL = url_setting("TELEGRAM_API_URL", ("https", "http"), "https://api.telegram.org")
# Off only for a Bot API server that has no flood limits.
TELEGRAM_PACING = switch("TELEGRAM_PACING", True)

_real_file = DRAGONBOWL_HOME / "dragonbowl.sqlite3"
_practice_file = DRAGONBOWL_HOME / "practice.sqlite3"
_command = setting("DRAGONBOWL_COMMAND")
IS_ROLE = _command in ("serve", "web", "bot", "worker", "beat")
# Commands such as `addstaff` go to the practice database while there is no other.
_only_practised = (
    os.path.exists(_practice_file)  # noqa: PTH110 (Path.exists raises in a forbidden folder)
    and not (_real_file.exists() or setting("DATABASE_URL"))
    and _command not in ("web", "bot", "worker", "beat", "migrate", "restore")
)
# Practice players and points must never mix with real ones.
PRACTICE = _command in ("demo", "restore --practice") or (
    not TELEGRAM_BOT_TOKEN and (_command == "serve" or _only_practised)
)

_offline = ("verify", "review", "simulate", "fit_dragon", "puzzles", "mine_puzzles")
if _command in (*_offline, "help", "--help", "-h", "version", "--version"):
    # These store nothing and sign nothing, so they leave the data folder alone.
    SECRET_KEY = secrets.token_urlsafe()
else:
    if PRACTICE or not (setting("SECRET_KEY") and setting("DATABASE_URL")):
        environment.make_folder(DRAGONBOWL_HOME)
    SECRET_KEY = setting("SECRET_KEY") or environment.secret_key(DRAGONBOWL_HOME)

TELEGRAM_WEBHOOK = switch("TELEGRAM_WEBHOOK", False) and not PRACTICE
TELEGRAM_WEBHOOK_SECRET = setting("TELEGRAM_WEBHOOK_SECRET")
if TELEGRAM_WEBHOOK:
    environment.check_webhook(TELEGRAM_BOT_TOKEN, PUBLIC_URL, TELEGRAM_WEBHOOK_SECRET)
    environment.check_webhook_address(PUBLIC_URL, TELEGRAM_API_URL)
# Empty allows every group.
ALLOWED_GROUPS = frozenset[int]() if PRACTICE else environment.allowed_groups()

DATABASES = {
    "default": environment.database("", _practice_file)
    if PRACTICE
    else environment.database(setting("DATABASE_URL"), _real_file)
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = "" if PRACTICE else url_setting("REDIS_URL", ("redis", "rediss"))
# Every change is then announced in memory, so the sender and beat can sleep until one is.
ONE_PROCESS = _command == "serve" and not REDIS_URL and "sqlite" in DATABASES["default"]["ENGINE"]
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, object] = {}
if REDIS_URL:
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "socket_connect_timeout": 5,
        "socket_timeout": 10,
        "socket_keepalive": True,
        "global_keyprefix": setting("REDIS_KEY_PREFIX"),
    }
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 4 if REDIS_URL else 0
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "clocks"
CELERY_BEAT_SCHEDULER = "admin_site.beat:ClockScheduler"
# Without this, Celery connects to the database anew for every task.
CELERY_DB_REUSE_MAX = 10_000

INSTALLED_APPS = [
    "admin_site",
    "unfold.apps.BasicAppConfig",
    "unfold.contrib.filters",
    "unfold.contrib.forms",
    "admin_site.login.apps.StaffSiteConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "core",
    # For their templates and static files.
    *(f"core.games.{name}" for name in GAMES),
    "bot",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "admin_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
LOGOUT_REDIRECT_URL = "admin:login"

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# One name from one address, so that a stranger's guesses lock no one else out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "admin_site.login.addresses.visitor_address"
AXES_USERNAME_CALLABLE = "admin_site.login.lock_outs.counted_name"
AXES_LOCKOUT_TEMPLATE = "locked_out.html"
# Logins are in the audit log.
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
# The name under which an authenticator app lists the site.
OTP_TOTP_ISSUER = f"Dragonbowl {urlsplit(PUBLIC_URL).hostname or ''}".strip()

# Served straight from the installed packages, so there is no collecting step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語"), ("vi", "Tiếng Việt")]
LOCALE_PATHS = [Path(__file__).parent.parent / "bot" / "locale"]
TIME_ZONE = environment.time_zone()

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    ALLOWED_HOSTS.append(str(_public.hostname))
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
if PUBLIC_URL.startswith("https:") and not PRACTICE:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
# These bind other sites under the same name, and browsers remember them for a year or more.
SECURE_HSTS_INCLUDE_SUBDOMAINS = switch("HSTS_SUBDOMAINS", False)
SECURE_HSTS_PRELOAD = switch("HSTS_PRELOAD", False)
if SECURE_HSTS_PRELOAD and not SECURE_HSTS_INCLUDE_SUBDOMAINS:
    raise ImproperlyConfigured("HSTS_PRELOAD needs HSTS_SUBDOMAINS=on: browsers demand both.")
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# How many proxies stand before the site. Something must, if it is reached over https.
_proxies = setting("PROXY_COUNT", "1" if PUBLIC_URL.startswith("https:") else "0")
if not _proxies.isdecimal():
    raise ImproperlyConfigured("PROXY_COUNT is not a number: write 0, 1, 2 and so on.")
PROXY_COUNT = int(_proxies)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "admin_site.logs.RedactingFormatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    # Libraries stay at WARNING: below it they print whole requests, hands included.
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {name: {"level": "INFO"} for name in ("admin_site", "bot", "core")}
    # Django's own handlers would mail a report of the request and the error, unfiltered.
    | {"django": {"handlers": [], "level": "ERROR"}}
    # Any scanner causes this one, and its advice names a setting that is PUBLIC_URL here.
    | {"django.security.DisallowedHost": {"level": "CRITICAL"}},
}

_SHADES = (50, 100, 200, 300, 400, 500, 600, 700, 800, 900, 950)
_LIGHTNESS = (98, 95, 90, 84, 76, 66, 51, 45, 39, 34, 26)
_CHROMA = (0.014, 0.04, 0.07, 0.1, 0.12, 0.12, 0.1, 0.085, 0.07, 0.06, 0.045)
_JADE = {
    str(shade): f"oklch({lightness}% {chroma} 175)"
    for shade, lightness, chroma in zip(_SHADES, _LIGHTNESS, _CHROMA, strict=True)
}

UNFOLD: dict[str, Any] = {
    "SITE_TITLE": "Dragonbowl",
    "SITE_HEADER": "Dragonbowl",
    "SITE_SYMBOL": "casino",
    "SITE_URL": None,
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": "/static/staff/icon.svg"}],
    "SHOW_HISTORY": False,
    "COLORS": {"primary": _JADE},
    "STYLES": ["/static/staff/site.css"],
    "SCRIPTS": ["/static/staff/once.js"],
    "SIDEBAR": {"navigation": "admin_site.admin.menu.menu"},
    "DASHBOARD_CALLBACK": "admin_site.admin.home.home",
    "ENVIRONMENT": "admin_site.admin.menu.practice_label",
}
