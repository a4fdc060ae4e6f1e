"""Finding one's way through the menu."""

from bot.features.help import screens
from bot.features.lobby.games import games_screen
from bot.features.privacy.screens import privacy_screen
from bot.features.standings import handlers as standings
from bot.games.registry import FRONTENDS
from bot.routing.interaction import Interaction
from bot.routing.route import Route
from bot.ui.board_links import app_button
from bot.ui.menu_buttons import back_to
from bot.ui.screen import Screen
from core.games.policy import Terms
from core.refusals import Refused, Why

# The commands that the menu has a button for, and that answer in a message of their own.
TAPPED_COMMANDS = (
    *("top", "season", "tournament", "champions", "notify"),
    *("dispute", "proof", "avoid", "forgetme"),
    *("settings", "cancel", "remove", "bar", "unbar"),
)


def home(interaction: Interaction) -> Screen:
    app = app_button(interaction.chat_id, interaction.bot_name, interaction.main_app)
    return screens.home_screen(app)


def tap(interaction: Interaction) -> None:
    """`menu:PAGE`, or `menu` alone on a message that has to stay."""
    with interaction.chat_language():
        if interaction.words:
            interaction.show(_page(interaction))
        else:
            interaction.reply(home(interaction))


def by_button(command: Route) -> Route:
    """A tap that does what the command does when it is typed alone."""

    def handler(interaction: Interaction) -> None:
        if interaction.words:
            raise Refused(Why.OLD_BUTTON)
        with interaction.chat_language():
            command.handler(interaction)

    return command._replace(handler=handler)


def _page(interaction: Interaction) -> Screen:
    private = interaction.private
    match interaction.words:
        case ["home"]:
            return home(interaction)
        case ["play"]:
            return screens.play_screen(interaction.bot_name, private)
        case ["play", game, "quick" | "full" as length] if game in FRONTENDS:
            terms = Terms(game, quick=length == "quick")
            if opponents := FRONTENDS[game].opponents_screen(terms, private):
                return screens.with_lengths(opponents, terms)
        case ["learn"]:
            return screens.learn_screen(interaction.bot_name)
        case ["games"]:
            return back_to("home", games_screen(interaction))
        case ["standings"] if private:
            return back_to("home", standings.record_of(interaction, interaction.player))
        case ["standings"]:
            return screens.standings_screen(standings.group_points(interaction))
        case ["stats"]:
            return back_to("standings", standings.record_of(interaction, interaction.player))
        case ["more"]:
            return screens.more_screen(private)
        case ["rates"]:
            return back_to("more", standings.group_rates(interaction))
        case ["group"]:
            return screens.group_screen()
        case ["match"]:
            return screens.match_screen()
        case ["fair"]:
            return screens.fair_play_screen(private)
        case ["privacy"]:
            return back_to("fair", privacy_screen())
        case ["admins"]:
            return screens.admins_screen()
    raise Refused(Why.OLD_BUTTON)
