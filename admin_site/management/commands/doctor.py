import asyncio
from argparse import ArgumentParser
from contextlib import closing
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from telegram.error import InvalidToken, TelegramError

from admin_site.doctor import checks
from admin_site.doctor.trial import Trial
from admin_site.errors import token_error
from admin_site.logs import without_secrets
from bot.client import Client
from core.db.threads import Database

VERDICTS = {True: "ok", False: "FAILED", None: "skipped"}


class Command(BaseCommand):
    help = "Checks the token, webhook, database, broker and each role, and says how to fix them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--chat", type=int, metavar="ID", help="also try ephemeral messages in this group"
        )
        parser.add_argument(
            "--wait", type=float, default=120, metavar="SECONDS", help="for each tap in the group"
        )
        parser.add_argument(
            "--delete-webhook", action="store_true", help="first remove the webhook, whoever set it"
        )

    def handle(self, *args: Any, chat: int | None, wait: float, **options: Any) -> None:
        try:
            if options["delete_webhook"]:
                asyncio.run(_delete_webhook())
            findings = {}
            for subject, sound, text in checks.examine():
                findings[subject] = sound
                self._say(f"{subject:<9}{VERDICTS[sound]:<8}{text}")
            if chat is not None:
                if not (findings["token"] and findings["bot"]):
                    raise CommandError("--chat needs the bot running, which hears the taps for it.")
                with closing(Database("doctor", 1)) as db:
                    asyncio.run(self._try(db, chat, wait))
        except InvalidToken:
            raise CommandError(token_error()) from None
        except TelegramError as error:
            advice = "check the network, and with --chat the id and that the bot is in that group"
            raise CommandError(without_secrets(f"Telegram says {error}: {advice}.")) from None
        if failed := [subject for subject, sound in findings.items() if sound is False]:
            raise CommandError(f"To be put right: {', '.join(failed)}.")

    async def _try(self, db: Database, chat_id: int, wait: float) -> None:
        async with _client() as bot:
            await Trial(bot, db, chat_id, wait, self._say).run()

    def _say(self, line: str) -> None:
        self.stdout.write(without_secrets(line))
        self.stdout.flush()


def _client() -> Client:
    return Client(settings.TELEGRAM_BOT_TOKEN, settings.TELEGRAM_API_URL)


async def _delete_webhook() -> None:
    async with _client() as bot:
        await bot.delete_webhook()
