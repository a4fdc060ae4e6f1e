"""The list of what is kept is whole, and what it keeps for a time goes after that time."""

from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.db import models
from django.utils import timezone

from core import tasks
from core.models import Avoidance, Case, Expulsion, Player, Sanction
from core.moderation import sanctions
from core.people import bans, members
from core.privacy import erasure, retention
from tests.core.factories import group, moderator, played, player, raised
from tests.journeys.test_privacy import everything_stored

pytestmark = pytest.mark.postgresql

LISTED = [
    *retention.DELETED,
    *retention.DELETED_WITH,
    *retention.EMPTIED,
    *retention.RESET,
    *retention.REDACTED,
    *retention.REDACTED_BY_THE_BOT,
    *retention.KEPT_UNTIL,
    *retention.KEPT_NAMELESS,
]
# Columns that could hold anything, and hold nothing about a player.
ABOUT_NO_PLAYER = {
    "admin_site.Receipt": "key location",
    "admin_site.RecoveryCode": "digest",
    "bot.Account": "bot_id",
    "bot.MissingCapability": "name",
    "bot.QueuedMessage": "topic thread file_name picture reply_to edits command_id",
    "bot.TrackedMessage": "thread chosen message_id frame picture depth latest_id pinned_id",
    "bot.Prompt": "message_id",
    "bot.Result": "group_chat_id thread message_id",
    "bot.TournamentMessage": "chat_id thread message_id",
    "bot.Upload": "bot_id picture file_id",
    "core.Announcement": "fallback",
    "core.StoredUpdate": "key",
    "core.AuditEntry": "action subject_type",
    "core.Case": "topic",
    "core.Group": "former_chat_id title language time_zone topic",
    "core.GroupPuzzle": "message_id",
    "core.LinkCode": "digest",
    "core.Match": "topic slug rules commitment secret state queued undoable reason",
    "core.Move": "move throws events",
    "core.Notice": "topic",
    "core.Offer": "token",
    "core.Outage": "role",
    "core.RateCard": "name",
    "core.Recipient": "language",
    "core.RefusedTap": "why",
    "core.Review": "awaited_by content",
    "core.Season": "topic games slug time_zone",
    "core.SeasonScore": "game points",
    "core.Seat": "computer points best_hand",
    "core.Subtotal": "period last_transfer",
    "core.Tournament": "topic game slug",
    "core.Transfer": "key",
}
FREE_FORM = (
    models.BinaryField,
    models.CharField,
    models.GenericIPAddressField,
    models.JSONField,
    models.TextField,
)


def could_be_about_a_player(field):
    if Player in (field.model, field.related_model):
        return True
    # Only a signed 64-bit number can hold any chat's id.
    return type(field) is models.BigIntegerField or (
        isinstance(field, FREE_FORM) and not field.choices
    )


def test_every_column_that_could_be_about_a_player_is_on_the_list_once():
    columns = [
        f"{model._meta.label}.{field.name}"
        for app in ("admin_site", "bot", "core")
        for model in apps.get_app_config(app).get_models()
        for field in (*model._meta.concrete_fields, *model._meta.many_to_many)
        if not field.auto_created and could_be_about_a_player(field)
    ]
    others = [
        f"{model}.{name}" for model, names in ABOUT_NO_PLAYER.items() for name in names.split()
    ]
    unlisted = set(columns) - {*LISTED, *others}
    assert not unlisted, "Add it to core/privacy/retention.py, or to ABOUT_NO_PLAYER"
    assert sorted([*LISTED, *others]) == sorted(columns)


def hash_is_kept_after(days, telegram_id):
    with time_machine.travel(timezone.now() + timedelta(days=days)):
        tasks.prune()
    return bans.fingerprint(telegram_id) in everything_stored()


@pytest.mark.django_db
class TestTheHash:
    def test_goes_after_thirty_days_with_all_that_ties_them_to_their_old_record(self):
        fox = player(0)
        Avoidance.objects.create(player=fox, avoided=player(1))
        members.note_expulsion(group(), fox.telegram_id)
        sanctions.impose(moderator(), sanctions.Penalty(Sanction.Kind.WARNING, fox, None), "Rude")
        assert erasure.request(fox)

        assert hash_is_kept_after(29, fox.telegram_id) and Avoidance.objects.exists()
        assert not hash_is_kept_after(30, fox.telegram_id)
        assert not (Avoidance.objects.exists() or Expulsion.objects.exists())

    def test_takes_the_link_to_their_new_record_with_it(self):
        assert erasure.request(player(0))
        assert player(0).selves.count() == 2
        assert not hash_is_kept_after(30, player(0).telegram_id)
        assert list(player(0).selves) == [player(0)]

    def test_links_no_forgotten_record_to_another(self):
        for _ in range(2):
            assert erasure.request(player(0))
        assert not Player.objects.exclude(successor=None).exists()

    def test_stays_a_year_for_someone_who_is_avoided(self):
        fox = player(0)
        Avoidance.objects.create(player=player(1), avoided=fox)
        assert erasure.request(fox)
        assert hash_is_kept_after(364, fox.telegram_id)
        assert not hash_is_kept_after(365, fox.telegram_id)
        assert not Avoidance.objects.exists()

    def test_stays_until_a_ban_ends(self):
        fox = player(0)
        ban = sanctions.Penalty(Sanction.Kind.BAN, fox, None, timedelta(days=50))
        sanctions.impose(moderator(), ban, "Rude")
        assert erasure.request(fox)
        assert hash_is_kept_after(49, fox.telegram_id)
        assert not hash_is_kept_after(50, fox.telegram_id)

    def test_stays_until_a_case_is_decided(self):
        match, crane = played(), player(1)
        assert erasure.request(crane)
        raised(match)
        assert hash_is_kept_after(60, crane.telegram_id)
        Case.objects.update(status=Case.Status.DECIDED)
        assert not hash_is_kept_after(60, crane.telegram_id)
