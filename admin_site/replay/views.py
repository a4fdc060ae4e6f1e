"""A finished match's page, record and pictures."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from admin_site.parts import games
from admin_site.replay import steps
from admin_site.replay.sharing import View, shared_by_link
from core.games.records import dumps
from core.games.registry import policy_of
from core.ledger.points import as_booked
from core.matches import records
from core.models import Match, Status
from core.people import namesakes


def of_finished_match(view: View) -> View:
    finished = Match.objects.filter(status=Status.FINISHED)
    return shared_by_link(finished, "replay/missing.html")(view)


@of_finished_match
def page(request: HttpRequest, match: Match) -> HttpResponse:
    policy = policy_of(match.game)
    points, reversed_rounds = as_booked(match, [seat.points for seat in match.seated])
    names = namesakes.told_apart(match.seated)
    standings = zip(names, points, strict=True)
    public = records.is_public(match)
    context = {
        "match": match,
        "steps": steps.steps_of(match),
        "ending": policy.verdict(match, names),
        "rules_note": policy.presentation.wording.rules_note(match.rules),
        "policy": policy,
        "check": games.template(policy, "check") if public else "replay/withheld.html",
        "standings": sorted(standings, key=lambda row: -row[1]),
        "reversed_rounds": reversed_rounds,
        "file_name": records.file_name(match),
        "words": policy.presentation.wording.record_words(),
    }
    return render(request, "replay/page.html", context)


@of_finished_match
def record(request: HttpRequest, match: Match) -> HttpResponse:
    if not records.is_public(match):
        return render(request, "replay/no_record.html", {"match": match}, status=403)
    saved_as = content_disposition_header(True, records.file_name(match))
    return HttpResponse(
        dumps(records.record_of(match)),
        content_type="application/json",
        headers={"Content-Disposition": saved_as},
    )


@of_finished_match
def picture(request: HttpRequest, match: Match, move: int) -> HttpResponse:
    return steps.picture(match, move)
