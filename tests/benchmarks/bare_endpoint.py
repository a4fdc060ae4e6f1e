"""The baseline for a live board's move: Starlette, one locked Django update, one notification."""

import sys

import django
import uvicorn
from asgiref.sync import sync_to_async
from django.apps import apps
from django.db import connection, transaction
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route


@sync_to_async
@transaction.atomic
def count():
    # A small row, which nothing else touches.
    row = apps.get_model("core", "Player").objects.select_for_update().get(telegram_id=1)
    row.skill += 1
    row.save(update_fields=["skill"])
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify('bare', '1')")


async def move(request):
    await request.json()
    await count()
    return JSONResponse({})


if __name__ == "__main__":
    django.setup()
    app = Starlette(routes=[Route("/", move, methods=["POST"])])
    uvicorn.run(app, port=int(sys.argv[1]), access_log=False)
