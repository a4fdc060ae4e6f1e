import pytest

from bot.practice.api import content
from bot.practice.api.params import Params
from bot.practice.errors import ApiError


def markup(url):
    return Params(
        {"reply_markup": {"inline_keyboard": [[{"text": "Go", "web_app": {"url": url}}]]}}
    )


def test_a_web_app_button_needs_a_private_chat_and_https():
    [[button]] = content.keyboard(markup("https://games.example/"), private=True)
    assert button.web_app == "https://games.example/"
    with pytest.raises(ApiError, match="BUTTON_TYPE_INVALID"):
        content.keyboard(markup("https://games.example/"), private=False)
    with pytest.raises(ApiError, match="Only HTTPS"):
        content.keyboard(markup("http://games.example/"), private=True)
