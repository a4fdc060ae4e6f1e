"""Keeps a world's chats in one file across restarts.

The file is SQLite, so that a save is atomic and writes only the pictures that are new.
"""

import json
import logging
import sqlite3
import threading
import time
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

from bot.practice.chats import Button, Chat, Json, Message, Topic, User
from bot.practice.entities import Entity
from bot.practice.files import File
from bot.practice.members import ANONYMOUS_ADMIN
from bot.practice.world import World

logger = logging.getLogger(__name__)

SAVE_AFTER = 1.0
UNSAVED_AT_MOST = 1000
_EPOCH = 1_700_000_000
_TABLES = """
    CREATE TABLE IF NOT EXISTS world (id INTEGER PRIMARY KEY, json TEXT);
    CREATE TABLE IF NOT EXISTS files (id TEXT PRIMARY KEY, json TEXT, content BLOB);
"""


def skip_used_ids(world: World) -> None:
    """Go past any message id that the bot may remember from chats that were not saved."""
    by_clock = int(time.time()) - _EPOCH
    for chat in world.chats.values():
        chat.last_id = max(chat.last_id + UNSAVED_AT_MOST, by_clock)
        chat.last_ephemeral_id = max(chat.last_ephemeral_id + UNSAVED_AT_MOST, by_clock)


class Saver:
    """A watcher that saves a moment after each change, and at once on closing."""

    def __init__(self, world: World, path: Path) -> None:
        self._world = world
        self._path = path
        self._timer: threading.Timer | None = None

    def __call__(self) -> None:
        if self._world.closed:
            self.save()
        elif self._timer is None:
            self._timer = threading.Timer(SAVE_AFTER, self.save)
            self._timer.start()

    def save(self) -> None:
        with self._world.lock:
            if self._timer:
                self._timer.cancel()
            self._timer = None
            try:
                self._write()
            except (OSError, sqlite3.Error) as error:
                logger.warning("The practice chat was not saved in %s: %s", self._path, error)

    def _write(self) -> None:
        files = {file.id: file for file in self._world.files}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path)) as db, db:
            db.executescript(_TABLES)
            db.execute("REPLACE INTO world VALUES (1, ?)", [json.dumps(_dump(self._world))])
            saved = {file_id for (file_id,) in db.execute("SELECT id FROM files")}
            db.executemany("DELETE FROM files WHERE id = ?", [[i] for i in saved - files.keys()])
            for file in (file for file in files.values() if file.id not in saved):
                facts = json.dumps(vars(file) | {"content": None})
                db.execute("INSERT INTO files VALUES (?, ?, ?)", [file.id, facts, file.content])


def load(world: World, path: Path) -> bool:
    """Fill a new world from its file. A damaged file is removed and leaves the world empty."""
    if not path.exists():
        return False
    try:
        with closing(sqlite3.connect(path)) as db:
            saved = json.loads(db.execute("SELECT json FROM world").fetchone()[0])
            rows = db.execute("SELECT id, json, content FROM files ORDER BY rowid").fetchall()
        files = {i: File(**json.loads(facts) | {"content": content}) for i, facts, content in rows}
        _restore(world, saved, files)
    except (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError) as error:
        logger.warning("The practice chat starts afresh, as %s is damaged: %s", path, error)
        path.unlink()
        return False
    return True


def _dump(world: World) -> Json:
    return {
        "closed": world.closed,
        "bot": world.bot.id,
        "ephemeral": world.ephemeral.support,
        "commands": list(world.commands.items()),
        "descriptions": list(world.descriptions.items()),
        "users": [asdict(user) for user in world.users.values() if user is not world.bot],
        "chats": [
            vars(chat)
            | {
                "topics": {thread: asdict(topic) for thread, topic in chat.topics.items()},
                "messages": [_dump_message(message) for message in chat.messages.values()],
            }
            for chat in world.chats.values()
        ],
    }


def _dump_message(message: Message) -> Json:
    return vars(message) | {
        "sender": message.sender.id,
        "receiver": message.receiver and message.receiver.id,
        "file": message.file and message.file.id,
        "entities": [vars(entity) for entity in message.entities],
        "keyboard": [[vars(button) for button in row] for row in message.keyboard],
    }


def _restore(world: World, saved: Json, files: dict[str, File]) -> None:
    people = {user["id"]: User(**user) for user in saved["users"]}
    users = people | {saved["bot"]: world.bot, ANONYMOUS_ADMIN.id: ANONYMOUS_ADMIN}
    chats = {}
    for fields in saved["chats"]:
        messages = [_restore_message(message, users, files) for message in fields["messages"]]
        chats[fields["id"]] = replace(
            Chat(**fields),
            members={users[int(user)].id: rank for user, rank in fields["members"].items()},
            topics={int(thread): Topic(**topic) for thread, topic in fields["topics"].items()},
            messages={message.key: message for message in messages},
        )
    commands = {tuple(audience): menu for audience, menu in saved["commands"]}
    descriptions = {tuple(audience): text for audience, text in saved["descriptions"]}
    closed, world.ephemeral.support = saved["closed"], saved["ephemeral"]
    world.commands, world.descriptions = commands, descriptions
    world.users |= people
    world.chats |= chats
    for file in files.values():
        world.files.keep(file)
    if not closed:
        skip_used_ids(world)


def _restore_message(fields: Json, users: dict[int, User], files: dict[str, File]) -> Message:
    return replace(
        Message(**fields),
        sender=users[fields["sender"]],
        receiver=fields["receiver"] and users[fields["receiver"]],
        file=fields["file"] and files[fields["file"]],
        entities=tuple(Entity(**entity) for entity in fields["entities"]),
        keyboard=tuple(tuple(Button(**button) for button in row) for row in fields["keyboard"]),
    )
