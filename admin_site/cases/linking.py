"""The page where staff link their own Telegram account."""

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from admin_site.admin.parts.access import member
from admin_site.once import shown_once
from core.accounts import linking


def link_telegram(request: HttpRequest) -> HttpResponse:
    user = member(request)
    if "unlink" in request.POST:
        linking.unlink(user)
        messages.success(request, "Unlinked. The bot will no longer tell you of new cases.")
        return redirect("admin:link_telegram")
    context = {
        **admin.site.each_context(request),
        "title": "Link Telegram",
        "linked": linking.linked_player(user),
        "code": linking.new_code(user) if "link" in request.POST else None,
        "minutes": linking.CODE_LIFE.seconds // 60,
    }
    page = render(request, "cases/link.html", context)
    return shown_once(page) if context["code"] else page
