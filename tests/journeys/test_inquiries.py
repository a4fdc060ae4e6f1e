"""What the bot asks Telegram about a member, and when."""


def test_settings_open_for_the_owner_where_the_bot_may_not_look_members_up(chat, fox, carp):
    chat.say(fox, "/dice")
    chat.tap(carp, "Join")
    chat.tap(fox, "Join")
    [refused] = chat.telegram.calls("getChatMember")
    assert "CHAT_ADMIN_REQUIRED" in refused.error
    assert "Settings" in chat.say(carp, "/settings").text
    assert "Only the group's admins" in chat.say(fox, "/settings").text


def test_opening_starting_and_playing_ask_telegram_nothing(chat, fox, crane):
    chat.say(fox, "/dice")
    chat.say(crane, "/join")
    chat.tap(fox, "Start")
    chat.throw()
    chat.say(fox, "/points")
    assert chat.match.move_count and not chat.telegram.calls("getChat")


def test_an_admin_whose_rank_cannot_be_checked_is_told_so(chat, telegram, carp):
    telegram.faults.fail(method="getChatAdministrators")
    assert "could not check" in chat.say(carp, "/settings").text
