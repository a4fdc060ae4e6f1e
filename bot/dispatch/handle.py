"""One stored update, handled exactly once."""

import logging
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext
from telegram import Update

from bot.dispatch import private_results, routes, topics
from bot.dispatch.flood_guard import Cause, FloodGuard
from bot.features.groups import membership
from bot.intake import store
from bot.messages import tracking
from bot.routing import people
from bot.routing.interaction import Interaction
from bot.routing.parsing import read_message, read_tap, topic_of
from bot.routing.route import Route
from bot.ui.refusals import UserError, refusal_text
from bot.ui.screen import Screen
from bot.ui.text import escaped
from core.db.retry import DATABASE_ERRORS
from core.matches import failures, moves
from core.models import StoredUpdate
from core.people import allowed_groups, groups
from core.refusals import Refused, Why

log = logging.getLogger(__name__)

# As long as a lobby waits for its players.
STALE_AFTER = timedelta(minutes=10)


def handle(
    stored: StoredUpdate,
    update: Update,
    floods: FloodGuard,
    admin: bool | None = None,
    *,
    member: bool | None = None,
    main_app: bool = False,
) -> Interaction | None:
    """The update's effects and its being marked as handled are one transaction."""
    interaction = read(update)
    if not (interaction and interaction.tap_id and routes.find(interaction).unlimited):
        # Apart from the handler, whose refusal must not undo it. A move is spared the query.
        people.note_sender(update)
    if interaction is None:
        with transaction.atomic():
            if store.claim(stored):
                membership.notice(update)
                _note_message(update)
        return None

    interaction.admin = admin if interaction.admin is None else interaction.admin
    # Only someone who is in a chat can write in it.
    interaction.member = member if interaction.tap_id else True
    interaction.main_app = main_app
    private_results.follow_to_group(interaction)
    interaction.follow_upgrade()
    if is_stale(interaction, update.message.date if update.message else stored.received_at):
        return _pass_over(stored, update, interaction, floods)
    route = routes.find(interaction)
    interaction.personal = route.personal
    cause, flooding = _check_flood(interaction, route, floods)
    try:
        with transaction.atomic(), _language(interaction):
            if not store.claim(stored):
                return None
            if flooding and not route.unlimited:
                raise UserError(gettext("Not so fast, please. Try again in a minute."))
            if interaction.chat and not route.in_any_group:
                allowed_groups.require_allowed_or_playing(interaction.chat_id)
            topics.require_chosen(interaction, route)
            route.handler(interaction)
            _note_message(update)
        spent = bool(
            interaction.chats_written or (interaction.matches_touched and not route.unlimited)
        )
    except DATABASE_ERRORS:
        raise
    except Exception as error:
        # A fresh one, since what the first had fetched or written was rolled back.
        interaction = replace(
            interaction, chats_written=set(), matches_touched=set(), moved=None, slow_answer=None
        )
        with transaction.atomic(), _language(interaction):
            if not store.claim(stored):
                return None
            _refuse(interaction, route, error)
            _note_message(update)
        spent = bool(interaction.chats_written)

    if spent and cause:
        floods.note(interaction.chat_id, interaction.user.id, cause)
    return interaction


def _pass_over(
    stored: StoredUpdate, update: Update, interaction: Interaction, floods: FloodGuard
) -> Interaction | None:
    with transaction.atomic():
        if not store.claim(stored):
            return None
        if interaction.chat and not floods.has_apologised(interaction.chat_id):
            apologise(interaction)
        _note_message(update)
    if interaction.chats_written:
        floods.note_apology(interaction.chat_id)
    return interaction


def _check_flood(
    interaction: Interaction, route: Route, floods: FloodGuard
) -> tuple[Cause | None, bool]:
    """What a message caused by this would count as, and whether the member is over their share."""
    if interaction.chat is None or (interaction.tap_id and route.unlimited):
        return None, False
    cause = Cause.OTHER if interaction.tap_id or route.like_a_tap else Cause.COMMAND
    if floods.allows(interaction.chat_id, interaction.user.id, cause):
        return cause, False
    # They are told so once.
    interaction.muted = not floods.allows(interaction.chat_id, interaction.user.id, Cause.WARNING)
    return Cause.WARNING, True


def read(update: Update) -> Interaction | None:
    bot = update.get_bot()
    if update.callback_query:
        return read_tap(update.callback_query, bot.username)
    return read_message(update.message, bot.username, bot.id) if update.message else None


def _language(interaction: Interaction) -> AbstractContextManager[None]:
    """A tap's answer is private. A reply is for the whole group."""
    if interaction.tap_id or interaction.private:
        return translation.override(interaction.language)
    return translation.override(groups.language_in(interaction.chat_id) or interaction.language)


def _note_message(update: Update) -> None:
    if message := update.message:
        in_order = tracking.numbers_its_own(message.chat)
        tracking.note_message(message.chat.id, topic_of(message), message.message_id, in_order)


def _refuse(interaction: Interaction, route: Route, error: Exception) -> None:
    if isinstance(error, Refused | UserError):
        text = refusal_text(error)
        if route.explains and isinstance(error, Refused):
            text = route.explains(interaction, error) or text
        wrong_topic = isinstance(error, Refused) and error.why == Why.WRONG_TOPIC
        if wrong_topic:
            topics.point_to_chosen(interaction)
        if interaction.tap_id or not wrong_topic:
            interaction.tell(text, alert=len(text) > 60)
        if interaction.about and isinstance(error, Refused):
            moves.note_refusal(interaction.about, interaction.user.id, error.why)
        return
    log.error("A %r handler failed", interaction.verb[:20], exc_info=error)
    interaction.tell(
        gettext("Something went wrong on our side, and nothing was changed."), alert=True
    )
    if interaction.about:
        failures.note_failure(interaction.about)


def is_stale(interaction: Interaction, sent_at: datetime) -> bool:
    return not routes.find(interaction).never_stale and timezone.now() - sent_at > STALE_AFTER


def apologise(interaction: Interaction) -> None:
    # A command that is not ours may have been meant for another bot.
    if not (interaction.tap_id or interaction.private or interaction.verb in routes.COMMANDS):
        return
    if topics.is_elsewhere(interaction, routes.find(interaction)):
        return
    log.info("Requests too old to act on are passed over. If none is, check the system clock.")
    with interaction.chat_language():
        words = gettext("Sorry, I was away. If you still want what you asked for, ask again.")
    interaction.reply(Screen(escaped(words)))
