"""Which screen a post shows."""

from bot.models import Place, Post
from bot.screens.dice import dice_screen
from bot.screens.dragon import dragon_screen
from bot.screens.lobby import lobby_screen
from bot.screens.scene import Scene
from bot.screens.screen import Screen
from core.games.protocol import By, Event
from core.models import GameName, Match

# Turns retold even when the last frame showed them.
TURNS_RETOLD = {GameName.CHINCHIRORIN.value: 3, GameName.DRAGON.value: 1}
MOVES_RETOLD = 40


def screen_of(post: Post, bot_name: str) -> Screen:
    match = post.match
    if match.started_at is None:
        return lobby_screen(Scene(match, bot_name))
    scene = Scene(
        match,
        bot_name,
        Place(post.place),
        post.seat,
        news=_news(match, post),
        chosen=post.chosen if post.chosen_at_decision == match.decision else "",
        # The question outlasts the opponent's quick move, but not the next.
        resigning=post.resigning if match.turn <= post.resigning_at_turn + 1 else None,
    )
    return (dice_screen if match.game == GameName.CHINCHIRORIN else dragon_screen)(scene)


def _news(match: Match, post: Post) -> list[tuple[Event, By]]:
    """The last turns, and all since this post was drawn, so that a skipped frame hides nothing."""
    moves = match.moves.filter(number__range=(match.move_count - MOVES_RETOLD, match.move_count))
    since = match.turn - TURNS_RETOLD[match.game] + (not match.is_open)
    unseen = post.shown_moves if post.message_id else match.move_count
    return [
        (event, By(by))
        for number, turn, by, events in moves.order_by("number").values_list(
            "number", "turn", "by", "events"
        )
        if turn >= since or number > unseen
        for event in events
    ]
