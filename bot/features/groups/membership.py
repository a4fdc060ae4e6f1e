"""Changes of membership: of the bot, of players, and of whole groups."""

from contextlib import suppress
from dataclasses import replace

from django.utils import translation
from telegram import ChatMember, ChatMemberRestricted, ChatMemberUpdated, Message, Update

from bot.features.help.screens import home_screen
from bot.messages import queue, tracking
from bot.models import Place, TrackedMessage
from bot.routing.interaction import is_person, meet
from bot.routing.parsing import topic_of
from bot.ui.menu_buttons import setup_button
from bot.ui.refusals import refusal_text
from bot.ui.screen import Screen
from bot.ui.text import escaped, language_of, tidy
from core.competitions.tournaments import entries
from core.games.registry import POLICIES
from core.matches import lobby
from core.models import PanelPlace, Player, Status
from core.models.matches import OPEN
from core.people import allowed_groups, groups, members, players
from core.refusals import Refused


def notice(update: Update) -> None:
    if change := update.my_chat_member:
        _bot_moved(change)
    elif message := update.message:
        if message.migrate_to_chat_id:
            tracking.follow_upgrade(message.chat.id, message.migrate_to_chat_id)
        elif message.migrate_from_chat_id:
            tracking.follow_upgrade(message.migrate_from_chat_id, message.chat.id)
        elif message.forum_topic_closed or message.forum_topic_reopened:
            # Sending is the test: where it fails, the clock stands still until it works again.
            in_topic = TrackedMessage.objects.filter(
                chat_id=message.chat.id, match__topic=topic_of(message)
            )
            tracking.repost(in_topic.filter(place=Place.BOARD))
        elif message.pinned_message:
            tracking.note_pin(message.chat.id, message.pinned_message.message_id)
        elif message.left_chat_member:
            _member_left(message, message.left_chat_member.id)
        elif message.new_chat_members and (group := groups.find(message.chat.id)):
            for user in message.new_chat_members:
                members.note_return(group, user.id)


def is_in(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


def _bot_moved(change: ChatMemberUpdated) -> None:
    chat = change.chat
    groups.note_bot(chat.id, is_in(change.new_chat_member))
    here = TrackedMessage.objects.filter(chat_id=chat.id)
    if not is_in(change.new_chat_member):
        tracking.lose_boards(here.filter(place=Place.BOARD))
        # Someone who has blocked the bot can no longer be sent to its private chat.
        for player in Player.objects.filter(telegram_id=chat.id):
            players.choose_panel_place(player, PanelPlace.GROUP)
            player.subscriptions.all().delete()
            entries.leave_all(chat.id, None, running_too=False)
    elif is_in(change.old_chat_member):
        # Its rights have changed, so what failed may work now.
        tracking.redraw(here.exclude(retry_at=None))
    elif chat.type in (chat.GROUP, chat.SUPERGROUP):
        language = language_of(change.from_user.language_code)
        group = groups.meet_group(chat.id, tidy(chat.title or "")[:255], False, language)
        with translation.override(group.language):
            queue.write(chat.id, _greeting(chat.id))
        tracking.repost(here.filter(place=Place.BOARD))
    else:
        tracking.repost(here)


def _greeting(chat_id: int) -> Screen:
    try:
        allowed_groups.require_allowed(chat_id)
    except Refused as refusal:
        return Screen(escaped(refusal_text(refusal)))
    menu = home_screen()
    return replace(menu, buttons=[*menu.buttons, [setup_button()]])


def _member_left(message: Message, user_id: int) -> None:
    group = groups.find(message.chat.id)
    if group is None:
        return
    members.note_departure(group, user_id)
    matches = group.matches.filter(status__in=OPEN, seats__player__telegram_id=user_id)
    admin = None if message.from_user and message.from_user.id == user_id else message.from_user
    thrown_out = bool(admin or not message.from_user)
    entries.leave_all(user_id, group, running_too=not thrown_out)
    if thrown_out:
        members.note_expulsion(group, user_id)
        # An admin must not win a duel by throwing the opponent out: they can play on in private.
        duels = [game for game, policy in POLICIES.items() if not policy.drop_in]
        matches = matches.exclude(game__in=duels, status=Status.LIVE)
    for match_id in matches.order_by("pk").values_list("pk", flat=True):
        with suppress(Refused):
            lobby.leave(match_id, user_id, meet(admin) if admin and is_person(admin) else None)
    # What is left are challenges to them.
    for player in Player.objects.filter(telegram_id=user_id):
        lobby.unseat(player, group)
