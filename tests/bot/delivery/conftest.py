import pytest

from bot.practice.api import methods


@pytest.fixture
def refuse(monkeypatch):
    """`refuse("edit", error)` has the stand-in turn down the next such call with that error."""
    planned, perform = [], methods.perform

    async def unless_planned(world, method, params):
        for plan in planned:
            if method.startswith(plan[0]):
                planned.remove(plan)
                raise plan[1]
        return await perform(world, method, params)

    def plan(method, error, times=1):
        planned.extend([(method, error)] * times)
        return planned

    monkeypatch.setattr(methods, "perform", unless_planned)
    return plan


@pytest.fixture
def table(chat, fox, crane, tiger):
    """A live dice match, which no single throw can end."""
    chat.start_dice(fox, crane, tiger)
    return chat
