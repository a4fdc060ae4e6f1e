import pytest
from django.utils.html import strip_tags

from core.games import records
from core.games.registry import presentation_of
from core.matches import lobby
from core.models import Decision, GameName, Player
from core.moderation import decisions
from tests.core.factories import admin, group, moderator, played, player, raised
from tests.core.games.records.samples import HONEST, sample

pytestmark = pytest.mark.django_db

PARTS = ("", "record.json", "0.png")


@pytest.mark.parametrize("game", GameName)
def test_an_unfinished_match_has_no_replay_even_for_an_admin(client, game):
    match = played(game, turns=1)
    client.force_login(admin())
    for part in PARTS:
        live, unknown = (client.get(f"/replay/{slug}/{part}") for slug in (match.slug, "nothing"))
        assert (live.status_code, live.content) == (404, unknown.content)


@pytest.mark.parametrize("game", GameName)
def test_the_offered_record_verifies_and_nothing_passes_the_link_on(client, game):
    match = played(game)
    page, record, picture = (client.get(f"/replay/{match.slug}/{part}") for part in PARTS)
    assert records.verify(records.read(record.content)).commitment == match.commitment
    assert record["Content-Disposition"] == f'attachment; filename="{game}-{match.pk}.json"'
    assert picture.content.startswith(b"\x89PNG")
    for response in (page, record, picture):
        assert response["Referrer-Policy"] == "no-referrer"
        assert "noindex" in response["X-Robots-Tag"] and not response.cookies
    assert "default-src 'self'" in page["Content-Security-Policy"]


def test_the_page_is_in_the_groups_language_and_keeps_names_as_text(client):
    match = played(where=group(language="ja"))
    Player.objects.filter(name="Fox").update(name="</script><img src=x>")
    page = client.get(f"/replay/{match.slug}/", headers={"accept-language": "vi"}).text
    assert '<html lang="ja">' in page and "年" in page
    assert "<img src=x" not in page and "&lt;img src=x&gt;" in page


@pytest.mark.parametrize("name", HONEST)
def test_all_that_happens_in_a_sample_match_has_words(name):
    record = sample(name)
    wording = presentation_of(record["game"]).wording
    names = [seat["name"] for seat in record["seats"]]
    for frame in records.replay(record):
        for event in frame.events:
            assert all(sentence.endswith(".") for sentence in wording.tell(event, names))
    assert wording.ending(record["result"]["reason"]).sentence


def test_a_resignation_and_a_moderators_void_are_told(client):
    match = played(GameName.DRAGON, turns=2)
    lobby.leave(match.pk, player(1).telegram_id)
    decisions.decide(moderator(), raised(match).pk, Decision.VOID, "Private words")
    page = strip_tags(client.get(f"/replay/{match.slug}/").text)
    assert "Crane resigned." in page and "voided this match" in page
    assert "Private words" not in page
