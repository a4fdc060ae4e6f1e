"""One stored update, handled exactly once."""

import logging
from contextlib import AbstractContextManager
from dataclasses import replace

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext
from telegram import Update

from bot import posts
from bot.database import DATABASE_TROUBLE
from bot.handlers import absence, comings, routes
from bot.handlers.ask import Ask
from bot.handlers.floods import Cause, FloodGuard
from bot.handlers.reading import read_message, read_tap, topic_of
from bot.intake import store
from bot.screens.refusals import Objection, refusal_text
from core.models import Arrival, Group
from core.services import allowed_groups, failures, play
from core.services.refusals import Refused

log = logging.getLogger(__name__)


def handle(
    arrival: Arrival,
    update: Update,
    floods: FloodGuard,
    admin: bool | None = None,
    member: bool | None = None,
) -> Ask | None:
    """The update's effects and its being marked as handled are one transaction."""
    ask = read(update)
    if ask is None:
        with transaction.atomic():
            if store.claim(arrival):
                comings.notice(update)
                _note_message(update)
        return None

    ask.admin = admin if ask.admin is None else ask.admin
    # Only someone who is in a chat can write in it.
    ask.member = member if ask.tap_id else True
    ask.follow_upgrade()
    if absence.is_stale(ask, update.message.date if update.message else arrival.received_at):
        return _pass_over(arrival, update, ask, floods)
    route = routes.find(ask)
    cause, flooding = _weigh(ask, route, floods)
    try:
        with transaction.atomic(), _language(ask):
            if not store.claim(arrival):
                return None
            if flooding and not route.unlimited:
                raise Objection(gettext("Not so fast, please. Try again in a minute."))
            if ask.chat and not route.in_any_group:
                allowed_groups.require_allowed_or_playing(ask.chat_id)
            route.handler(ask)
            _note_message(update)
        spent = bool(ask.chats_written or (ask.matches_touched and not route.unlimited))
    except DATABASE_TROUBLE:
        raise
    except Exception as error:
        # A fresh one, since what the first had fetched or written was rolled back.
        ask = replace(ask, chats_written=set(), matches_touched=set())
        with transaction.atomic(), _language(ask):
            if not store.claim(arrival):
                return None
            _refuse(ask, error)
            _note_message(update)
        spent = bool(ask.chats_written)

    if spent and cause:
        floods.note(ask.chat_id, ask.user.id, cause)
    return ask


def _pass_over(arrival: Arrival, update: Update, ask: Ask, floods: FloodGuard) -> Ask | None:
    with transaction.atomic():
        if not store.claim(arrival):
            return None
        if ask.chat and not floods.has_apologised(ask.chat_id):
            absence.apologise(ask)
        _note_message(update)
    if ask.chats_written:
        floods.note_apology(ask.chat_id)
    return ask


def _weigh(ask: Ask, route: routes.Route, floods: FloodGuard) -> tuple[Cause | None, bool]:
    """What a message caused by this would count as, and whether the member is over their share."""
    if ask.chat is None or (ask.tap_id and route.unlimited):
        return None, False
    cause = Cause.OTHER if ask.tap_id or route.like_a_tap else Cause.COMMAND
    if floods.allows(ask.chat_id, ask.user.id, cause):
        return cause, False
    # They are told so once.
    ask.muted = not floods.allows(ask.chat_id, ask.user.id, Cause.WARNING)
    return Cause.WARNING, True


def read(update: Update) -> Ask | None:
    bot = update.get_bot()
    if update.callback_query:
        return read_tap(update.callback_query, bot.username)
    return read_message(update.message, bot.username, bot.id) if update.message else None


def _language(ask: Ask) -> AbstractContextManager[None]:
    """A tap's answer is private. A reply is for the whole group."""
    if ask.tap_id or ask.private:
        return translation.override(ask.language)
    chosen = Group.objects.filter(chat_id=ask.chat_id).values_list("language", flat=True).first()
    return translation.override(chosen or ask.language)


def _note_message(update: Update) -> None:
    if message := update.message:
        in_order = posts.numbers_its_own(message.chat)
        posts.note_message(message.chat.id, topic_of(message), message.message_id, in_order)


def _refuse(ask: Ask, error: Exception) -> None:
    if isinstance(error, Refused | Objection):
        text = refusal_text(error)
        ask.tell(text, alert=len(text) > 60)
        if ask.about and isinstance(error, Refused):
            play.note_refusal(ask.about, ask.user.id, error.why)
        return
    log.error("A %r handler failed", ask.verb[:20], exc_info=error)
    ask.tell(gettext("Something went wrong on our side, and nothing was changed."), alert=True)
    if ask.about:
        failures.note_failure(ask.about)
