import pytest
from telegram import MenuButtonCommands, MenuButtonDefault, MenuButtonWebApp, WebAppInfo
from telegram.error import BadRequest

APP = MenuButtonWebApp("Play", WebAppInfo("https://games.example/"))


def test_a_users_own_button_goes_before_the_default_one(api, world, fox):
    crane = world.add_user("Crane")
    api.set_chat_menu_button(menu_button=APP)
    api.set_chat_menu_button(fox.id, MenuButtonCommands())
    assert [api.get_chat_menu_button(user.id).type for user in (fox, crane)] == [
        "commands",
        "web_app",
    ]
    api.set_chat_menu_button(fox.id, MenuButtonDefault())
    assert api.get_chat_menu_button(fox.id) == APP
    api.set_chat_menu_button()
    assert api.get_chat_menu_button().type == "commands"


@pytest.mark.parametrize(
    ("asked", "error"),
    [
        ({"menu_button": {"type": "mini_app"}}, "unsupported type"),
        ({"menu_button": {"type": "web_app", "text": "Play"}}, "find field"),
        ({"menu_button": APP.to_dict() | {"text": ""}}, "non-empty"),
        ({"menu_button": APP.to_dict() | {"web_app": {"url": "http://games.example/"}}}, "https"),
        ({"chat_id": -1}, "invalid chat_id"),
        ({"chat_id": 1}, "user not found"),
    ],
)
def test_what_telegram_refuses_is_refused(api, asked, error):
    with pytest.raises(BadRequest, match=f"(?i){error}"):
        api.set_chat_menu_button(api_kwargs=asked)
