import pytest
from django.core.cache import cache
from django.template import Template
from django.test import Client
from django.test.utils import instrumented_test_render

from core.models import RateCard
from core.people import groups, staff, staff_accounts


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture(autouse=True)
def _only_outer_contexts(monkeypatch):
    """Or the client copies the context anew for each of the hundred parts that a page includes."""

    def render(template, context):
        if template is context.template:
            return instrumented_test_render(template, context)
        return template.nodelist.render(context)

    monkeypatch.setattr(Template, "_render", render)


@pytest.fixture
def den(db):
    return groups.meet_group(-1001234567890, "Fox Den", False, "en")


@pytest.fixture
def pond(db):
    return groups.meet_group(-1009876543210, "Crane Pond", False, "en")


@pytest.fixture
def card(db):
    return RateCard.objects.get(is_default=True)


@pytest.fixture
def owl(db):
    """An admin."""
    return staff_accounts.add_account(None, "owl", staff.ADMIN)[0]


@pytest.fixture
def badger(den):
    """The moderator of the den."""
    return staff_accounts.add_account(None, "badger", staff.MODERATOR, [den])[0]


@pytest.fixture
def heron(pond):
    """The moderator of the pond."""
    return staff_accounts.add_account(None, "heron", staff.MODERATOR, [pond])[0]


@pytest.fixture
def visit():
    """Gives a client in which a member is logged in."""

    def visit(user):
        client = Client()
        client.force_login(user)
        return client

    return visit


@pytest.fixture
def as_admin(visit, owl):
    return visit(owl)


@pytest.fixture(autouse=True)
def tokens_spell_nothing(monkeypatch):
    """Or a page's random CSRF token may hold a short name that a test must not find there."""
    monkeypatch.setattr("django.middleware.csrf.CSRF_ALLOWED_CHARS", "JQXZ")
