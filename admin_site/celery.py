"""The Celery application: `celery -A admin_site worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "admin_site.settings")
# Or each worker, as it starts, checks every model and admin page.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("dragonbowl", include=["core.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = {
    "pulse": {"task": "core.tasks.pulse", "schedule": 5, "options": {"expires": 5}},
    "pair": {"task": "core.tasks.pair", "schedule": 2, "options": {"expires": 2}},
    "forget": {"task": "core.tasks.forget", "schedule": 10, "options": {"expires": 10}},
    "tournaments": {
        "task": "core.tasks.find_tournaments",
        "schedule": 2,
        "options": {"expires": 2},
    },
    "seasons": {"task": "core.tasks.end_seasons", "schedule": 30, "options": {"expires": 30}},
    # Beside the computer's thinking, where taking long delays no clock.
    "subtotals": {
        "task": "core.tasks.store_subtotals",
        "schedule": 300,
        "options": {"expires": 300, "queue": "computer"},
    },
    "prune": {"task": "core.tasks.prune", "schedule": 600, "options": {"expires": 600}},
}
# Tasks are sent from several threads, and each must find this application.
app.set_default()
