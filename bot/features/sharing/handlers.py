"""What comes to private chat from inline mode and from a shared result."""

from django.utils.translation import gettext

from bot.features.finding.handlers import bring, require_private
from bot.features.finding.invitation_screens import SHOWN_FOR, onward_screen
from bot.features.sharing import cards
from bot.games.registry import FRONTENDS
from bot.routing.interaction import Interaction
from bot.ui.invitations import pitch
from bot.ui.refusals import refusal_text
from bot.ui.screen import Button, Holds, Screen, button
from bot.ui.text import fill, joined, name_of, paragraphs
from core.finding import links
from core.models import Match
from core.refusals import Refused, Why

BY_THE_DAY = "day"


def return_to_inline(interaction: Interaction) -> None:
    """Their query was turned away. They learn why, or are sent back now that they are here."""
    query = f"#{interaction.word(0)}" if cards.match_named(f"#{interaction.word(0)}") else ""
    cards.for_query(interaction.player, query, 0, interaction.bot_name)
    back = Button(gettext("📨 Choose a chat"), query=query)
    interaction.reply(Screen(fill(gettext("I will write here when someone answers.")), [[back]]))


def send_to_forward(interaction: Interaction) -> None:
    require_private(interaction)
    if not (match := Match.objects.filter(pk=interaction.number(0)).first()):
        raise Refused(Why.NOT_SEATED)
    card = cards.for_match(match, interaction.player, interaction.bot_name)
    interaction.tell(gettext("Forward this picture to any chat."))
    interaction.reply(card.screen)


def follow_challenge(interaction: Interaction) -> None:
    """A link must not start a duel by itself."""
    token, bot_name = interaction.word(0), interaction.bot_name
    try:
        rival = links.challenged_by(token, interaction.player)
    except Refused as refusal:
        if refusal.why != Why.OFFER_GONE:
            raise
        interaction.reply(onward_screen(refusal_text(refusal), bot_name))
        return
    duel = links.draft(interaction.player, by_the_day=False)
    frontend = FRONTENDS[duel.game]
    asks = fill(gettext("⚔️ <b>Challenge %(name)s to a duel?</b>"), name=name_of(rival.first_name))
    names = gettext("You will see each other's first names.")
    text = paragraphs(asks, joined([*pitch(duel.game, duel.rules, duel.clock), names]))
    when = [
        button(gettext("⚡ Now"), "challenge", token),
        button(gettext("📅 By the day"), "challenge", token, BY_THE_DAY),
    ]
    buttons = list(filter(None, [when, frontend.lesson_buttons(bot_name)]))
    interaction.reply(Screen(text, buttons, frontend.cover(), holds=Holds(at_most=SHOWN_FOR)))


def challenge(interaction: Interaction) -> None:
    require_private(interaction)
    token, slow = interaction.word(0), interaction.word(1) == BY_THE_DAY
    bring(interaction, links.challenge(token, interaction.player, interaction.luck, slow))
