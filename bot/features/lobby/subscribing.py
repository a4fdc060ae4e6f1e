"""/notify: asking to hear of a group's next table."""

from datetime import timedelta

from django.utils.translation import gettext

from bot.routing.interaction import Answer, Interaction
from bot.ui.links import board_link
from bot.ui.refusals import UserError
from bot.ui.scene import heading
from bot.ui.screen import Button, Holds, Screen, button, start_link
from bot.ui.text import fill, joined, name_of, paragraphs
from core.matches import subscriptions
from core.models import Match, Subscription
from core.refusals import Refused, Why

LINK = "notify"
OFFERED_FOR = timedelta(days=1)
_STOP = ("stop", "off")
_START = ("once", "always")
GROUPS_LISTED = 50


def command(interaction: Interaction) -> None:
    if interaction.private:
        interaction.reply(_own_screen(interaction))
    elif interaction.word(0) in _STOP:
        _stop(interaction, interaction.group.pk)
    elif interaction.word(0) in _START:
        last_step = gettext("Tap below, then Start, so that I can write to you.")
        confirm = Button(gettext("🔔 Confirm"), url=_ask(interaction))
        interaction.reply(Screen(fill(last_step), [[confirm]], holds=Holds(at_most=OFFERED_FOR)))
    else:
        interaction.reply(_offer_screen())


def tap(interaction: Interaction) -> None:
    """`notify:CHOICE` in the group, and `notify:CHOICE:GROUP` in private."""
    if interaction.word(0) in _STOP:
        _stop(interaction, interaction.number(1) if interaction.private else interaction.group.pk)
    elif interaction.word(0) in _START and not interaction.private:
        interaction.answer = Answer(url=_ask(interaction))
    else:
        raise Refused(Why.OLD_BUTTON)


def confirm(interaction: Interaction) -> None:
    """The link's `/start`, which proves that the bot can reach them."""
    subscription = subscriptions.confirm(interaction.player, interaction.number(0))
    if subscription is None:
        raise UserError(gettext("To hear of a group's tables, send /notify in that group."))
    if subscription.always:
        promise = gettext("🔔 I will tell you of new tables in %(group)s, at most once an hour.")
    else:
        promise = gettext("🔔 I will tell you once, when the next table opens in %(group)s.")
    text = fill(promise, group=name_of(subscription.group.title))
    interaction.reply(Screen(text, [[_stop_button(subscription)]]))


def table_screen(match: Match, subscription: Subscription) -> Screen:
    news = fill(
        gettext("🔔 %(name)s has opened a table in %(group)s."),
        name=name_of(match.opener),
        group=name_of(match.group.title),
    )
    last = gettext("You asked to hear once. For more, send /notify there again.")
    link = board_link(match)
    buttons = [[Button(gettext("➡️ Go to the table"), url=link)]] if link else []
    buttons += [[_stop_button(subscription)]] * subscription.always
    return Screen(
        paragraphs(joined([news, heading(match)]), last * (not subscription.always)), buttons
    )


def _ask(interaction: Interaction) -> str:
    """Returns the link that confirms it."""
    always = interaction.word(0) == "always"
    subscriptions.ask(interaction.group, interaction.player, always, interaction.member)
    return start_link(interaction.bot_name, f"{LINK}_{interaction.group.pk}")


def _stop(interaction: Interaction, group_id: int) -> None:
    subscriptions.stop(interaction.player, group_id)
    interaction.tell(gettext("I will not tell you of this group's tables."))


def _stop_button(subscription: Subscription, label: str = "") -> Button:
    return button(label or gettext("🔕 Stop"), "notify", "stop", subscription.group_id)


def _offer_screen() -> Screen:
    question = gettext(
        "🔔 Shall I tell you in private chat when a table opens here? At most once an hour."
    )
    choices = [
        button(gettext("Next time"), "notify", "once"),
        button(gettext("Always"), "notify", "always"),
    ]
    return Screen(fill(question), [choices, [button(gettext("🔕 Stop"), "notify", "stop")]])


def _own_screen(interaction: Interaction) -> Screen:
    own = interaction.player.subscriptions.filter(confirmed=True).select_related("group")
    stops = [
        [_stop_button(each, f"🔕 {name_of(each.group.title, 24)}")]
        for each in own.order_by("pk")[:GROUPS_LISTED]
    ]
    how = gettext("To hear of a group's tables, send /notify in that group.")
    return Screen(paragraphs(how, gettext("Tap a group to stop.") if stops else ""), stops)
