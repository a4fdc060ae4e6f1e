"""The words of the page that belong to no game. The page fills in their placeholders."""

from django.utils.translation import gettext, pgettext


def page_words() -> dict[str, str]:
    return {
        # Home
        "your_matches": gettext("Your matches"),
        "finished_matches": gettext("Recently finished"),
        "play_computer": gettext("Play the computer"),
        "play_friends": gettext("To play friends, add the bot to a group and open a table there."),
        "your_turn": gettext("Your turn"),
        "waiting": pgettext("state of a match", "Waiting"),
        "won": pgettext("state of a match", "Won"),
        "lost": pgettext("state of a match", "Lost"),
        "drawn": pgettext("state of a match", "Drawn"),
        "start": gettext("Start the match"),
        "no_points": gettext("This match moves no points."),
        "friendly": gettext("With a computer at the table, no points move."),
        "chat_only": gettext("Played in the chat"),
        # Around a board
        "home": pgettext("screen", "Home"),
        "close": pgettext("a sheet", "Close"),
        "sound": gettext("Sound"),
        "time_left": gettext("Time left"),
        "you": gettext("You"),
        "turn_of": gettext("%(name)s is playing"),
        "play_on": gettext("Play on"),
        "lobby": gettext("Waiting for players"),
        "lobby_help": gettext("Seats are taken in the chat. The board appears here at the start."),
        "to_chat": gettext("Back to the chat"),
        "closed": gettext("This table closed before its match began."),
        # The connection
        "reconnecting": gettext("No connection. Trying again…"),
        "not_sent": gettext("The server did not answer. Check your connection and try again."),
        "retry": gettext("Try again"),
        "newer_match": gettext("You have a newer match. Open it"),
        "too_old": gettext(
            "This browser is too old to show the board. "
            "Update Telegram and your device, or play in the chat."
        ),
        # The end
        "result": gettext("Result"),
        "match_over": gettext("Match over"),
        "you_win": gettext("You win!"),
        "wins": gettext("%(name)s wins"),
        "rating": gettext("rating %(rating)d (%(change)s)"),
        "ending_cancelled": gettext("The match was cancelled."),
        "ending_void": gettext("Match void: no one wins or pays."),
        "rematch": gettext("Rematch"),
        "review": gettext("Step through"),
        "first": gettext("To the start"),
        "previous": gettext("Previous turn"),
        "next": gettext("Next turn"),
        "last": gettext("To the end"),
    }
