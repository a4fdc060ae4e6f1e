"""Whom a command names, and noting usernames so that it can be told."""

import re
import unicodedata

from django.utils.translation import gettext
from telegram import Update, User

from bot.routing.interaction import Interaction, is_person, meet
from bot.routing.parsing import folded
from bot.ui.refusals import UserError
from bot.ui.text import language_of, name_of, tidy
from core.models import Player
from core.people import allowed_groups, groups, members

_USERNAME = re.compile(r"@(\w*)[,.!?、。]*", re.ASCII)


def note_sender(update: Update) -> None:
    chat, sender = update.effective_chat, update.effective_user
    if chat is None or sender is None or not allowed_groups.allows(chat.id):
        return
    if chat.id < 0 and members.is_noted(sender.username) and not groups.find(chat.id):
        # The bot was added while it was not listening.
        title, language = tidy(chat.title or "")[:255], language_of(sender.language_code)
        groups.meet_group(chat.id, title, False, language)
    for user in (sender, *(update.message.new_chat_members if update.message else ())):
        if is_person(user):
            members.note_seen(chat.id, user.id, user.username)


def take_named(interaction: Interaction) -> Player | None:
    """The one member who is mentioned, or else replied to. The mention leaves `words`."""
    text = interaction.text
    for words in interaction.mentions.values():
        text = text.replace(words, " ", 1)
    text = unicodedata.normalize("NFKC", text)
    usernames = _USERNAME.findall(text)
    interaction.words = folded(_USERNAME.sub(" ", text)).split()
    named = {_called(interaction, username) for username in usernames}
    named |= {_person(user) for user in interaction.mentions}
    if len(named) > 1:
        raise UserError(gettext("Name one person at a time."))
    return named.pop() if named else replied_to(interaction)


def replied_to(interaction: Interaction) -> Player | None:
    author = interaction.replied.from_user if interaction.replied else None
    return meet(author) if author and is_person(author) else None


def _person(user: User) -> Player:
    if not is_person(user):
        raise UserError(gettext("That is a bot. Name a person."))
    return meet(user)


def _called(interaction: Interaction, username: str) -> Player:
    if username.lower() == interaction.bot_name.lower():
        raise UserError(gettext("That is a bot. Name a person."))
    if player := members.player_called(interaction.group, username):
        return player
    unseen = gettext(
        "I have not seen %(name)s in this group. Send /%(command)s as a reply to their message, "
        "or ask them to send me any command here first."
    )
    raise UserError(unseen % {"name": name_of(f"@{username}", 33), "command": interaction.verb})
