"""The baseline for a move: python-telegram-bot, one locked Django update, and an answer."""

import os

import django
from asgiref.sync import sync_to_async
from django.apps import apps
from django.db import transaction
from telegram.ext import Application, CallbackQueryHandler


@sync_to_async
@transaction.atomic
def count():
    # A small row, which nothing else touches.
    row = apps.get_model("core", "Player").objects.select_for_update().get(telegram_id=1)
    row.skill += 1
    row.save(update_fields=["skill"])


async def on_tap(update, context):
    await count()
    await update.callback_query.answer("Done")


if __name__ == "__main__":
    django.setup()
    builder = Application.builder().token(os.environ["BARE_TOKEN"])
    application = builder.base_url(f"{os.environ['BARE_API_URL']}/bot").build()
    application.add_handler(CallbackQueryHandler(on_tap))
    application.run_polling()
