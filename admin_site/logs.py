"""Logs that are safe to share."""

import logging
import re

from django.conf import settings

# The token is part of every request's URL, which libraries put in their errors.
_TOKEN = re.compile(r"\d{3,}(?::|%3A)[\w-]{20,}")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = _TOKEN.sub("<token>", super().format(record))
        token = settings.TELEGRAM_BOT_TOKEN
        return line.replace(token, "<token>") if token else line
