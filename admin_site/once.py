"""A form that is sent twice, by a double click or a reload, is acted on once.

The site wraps every staff page in `acting_once`. A page has acted if it answers with a redirect,
or with a page passed through `shown_once`. Any other answer may be asked for again.
"""

import json
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import SimpleTemplateResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from admin_site.models import Receipt
from core.people import staff_accounts

RECEIPTS_KEPT = timedelta(days=1)
# A browser drops the answer to the first click of two. It waits in memory, never on disk.
SECRET_KEPT_SECONDS = 30
NOT_SHOWN_AGAIN = (
    "That was done already, and nothing new was made. What it showed cannot be shown again."
)

View = Callable[..., HttpResponse]


def shown_once(page: HttpResponse) -> HttpResponse:
    """Marks the answer that holds a new password or code."""
    page.status_code = HTTPStatus.CREATED
    return page


def acting_once(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **parts: Any) -> HttpResponse:
        # Django masks this token anew for each page, so no two showings of a form share it.
        if "csrfmiddlewaretoken" not in request.POST:
            return view(request, *args, **parts)
        key = _key(request)
        with transaction.atomic():
            # Also keeps another member's save from landing between a form's checks and its action.
            staff_accounts.queue_up()
            if receipt := Receipt.objects.filter(key=key).first():
                return _answer_again(request, receipt)
            answer = view(request, *args, **parts)
            _keep(request, key, answer)
            return answer

    return guarded


def was_acted_on(request: HttpRequest) -> bool:
    return Receipt.objects.filter(key=_key(request)).exists()


def _key(request: HttpRequest) -> str:
    sent = json.dumps([request.user.pk, request.get_full_path(), sorted(request.POST.lists())])
    return salted_hmac("receipt", sent, algorithm="sha256").hexdigest()


def _keep(request: HttpRequest, key: str, answer: HttpResponse) -> None:
    if isinstance(answer, HttpResponseRedirect):
        # Reading messages uses them up.
        said = [(each.level, str(each)) for each in messages.get_messages(request)]
        _say(request, Receipt.objects.create(key=key, location=answer.url, messages=said))
    elif answer.status_code == HTTPStatus.CREATED:
        page = answer.render() if isinstance(answer, SimpleTemplateResponse) else answer
        cache.set(key, page.content, SECRET_KEPT_SECONDS)
        Receipt.objects.create(key=key, messages=[(messages.INFO, NOT_SHOWN_AGAIN)])
    else:
        return
    Receipt.objects.filter(at__lt=timezone.now() - RECEIPTS_KEPT).delete()


def _answer_again(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    if page := cache.get(receipt.key):
        return shown_once(HttpResponse(page))
    # The first answer's messages may have reached the browser, and be waiting there.
    list(messages.get_messages(request))
    _say(request, receipt)
    return redirect(receipt.location or "admin:index")


def _say(request: HttpRequest, receipt: Receipt) -> None:
    for level, text in receipt.messages:
        messages.add_message(request, level, text)
