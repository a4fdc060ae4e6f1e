"""A Dragon match: the group's board, and a player's own panel."""

from dataclasses import replace
from itertools import groupby

from django.utils.translation import gettext

from bot.games.dragon.chat.buttons import Controls, movable, turn_buttons, turn_rows
from bot.games.dragon.chat.new_cards import new_cards
from bot.games.dragon.chat.result import result_text
from bot.games.dragon.chat.words import (
    SIDE_ICONS,
    board_in_words,
    cards_text,
    completes_triple,
    deed,
    icon,
    side_icon,
)
from bot.games.dragon.resigning import cost_text
from bot.models import Place
from bot.ui.scene import (
    Scene,
    caption,
    commitment_line,
    deadline_text,
    heading,
    restored_line,
    result_buttons,
    set_aside_line,
    time_outs_line,
)
from bot.ui.screen import Button, Picture, Screen, button, digest, start_link
from bot.ui.text import clauses, fill, joined, name_of
from core.games.dragon.pictures.board import draw_board
from core.games.dragon.pictures.panel import draw_panel
from core.games.dragon.pictures.victory import draw_five_towers
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.ending import FIVE_TOWERS
from core.games.dragon.rules.moves import legal_moves
from core.games.dragon.rules.state import Step, View
from core.games.protocol import By
from core.matches import aids
from core.models import Match, Status
from core.people import namesakes

# A panel that has waited behind the live board has missed more turns than a phone can show.
PANEL_NEWS = 3


def dragon_screen(scene: Scene) -> Screen:
    match = scene.match
    view: View = scene.view
    if match.status == Status.FINISHED:
        text = caption(heading(match), _news(scene), result_text(scene), commitment_line(match))
        buttons = result_buttons(match)
        if scene.place == Place.PRIVATE and match.venue.has_board:
            # A dispute is raised in the group, where its questions can be asked.
            buttons[0] = buttons[0][:1]
        return Screen(text, buttons, _picture(scene, ""))

    playing = _takes_moves(scene)
    chosen, page = _chosen(scene)
    # Each line of caption pushes a line of the board off a phone, and the picture tells most.
    first_board = (scene.place == Place.BOARD or not match.venue.has_board) and view.round == 1
    top = joined([heading(match) if first_board else restored_line(match), _top(scene)])
    news = [] if scene.chosen else _news(scene)
    prompt = set_aside_line(match) or _prompt(scene, playing, chosen)
    warning = aids.warning(match).text
    body = joined([time_outs_line(match, scene.names), warning, _hand(scene), prompt])
    if playing and not news:
        top, body = joined([]), joined([top, body])
    text = caption(
        top,
        news,
        body,
        # With no lobby before it, this is the first chance to show the commitment.
        commitment_line(match)
        if (match.has_computer or match.venue.by_offer) and first_board
        else "",
    )
    if scene.resigning is not None:
        buttons = resign_buttons(match.pk, scene.resigning, scene.names, scene.place)
    else:
        buttons = _other_buttons(scene)
        if playing:
            height = turn_rows(view)
            buttons = turn_buttons(view, chosen, _controls(scene), page, height) + buttons
    # A last row of four has no room, but is the public board's, which has a row to spare.
    full = playing and scene.resigning is None and len(buttons[-1]) < 4
    marching = playing and view.step is Step.ARENA and scene.resigning is None
    picture = _picture(scene, chosen)
    return Screen(
        text, buttons, picture, frame=dragon_frame(scene), full=full, caption_above=marching
    )


def dragon_frame(scene: Scene) -> str:
    match = scene.match
    if match.status == Status.FINISHED:
        return ""
    # While someone else handles their cards, one picture of the turn is enough.
    decision = match.decision if _takes_moves(scene) else None
    moment = (match.turn, match.take_backs, decision, *_chosen(scene), scene.resigning)
    return digest(moment, scene.names, match.set_aside_at, match.excused_until)


def write_choice(square: str, page: int) -> str:
    """A half-made choice as it is stored: the dragon picked, and the page of its buttons."""
    return f"{square}/{page}" if page else square


def read_choice(choice: str) -> tuple[str, int]:
    square, _, page = choice.partition("/")
    return square, int(page or 0)


def _takes_moves(scene: Scene) -> bool:
    if scene.match.computer_to_move:
        return False
    if scene.seat is None:
        return scene.view.step is Step.ARENA
    return scene.seat == scene.match.turn_seat


def _chosen(scene: Scene) -> tuple[str, int]:
    """The dragon whose squares are offered, and the page of buttons."""
    if not _takes_moves(scene):
        return "", 0
    picked, page = read_choice(scene.chosen)
    if scene.view.step is not Step.ARENA:
        return "", page
    dragons = movable(scene.view)
    return dragons[0] if scene.seat is not None and len(dragons) == 1 else picked, page


def _picture(scene: Scene, chosen: str) -> Picture:
    match, view = scene.match, scene.view
    # A void match has no winner to crown.
    if match.voided_at and view.outcome:
        view = replace(view, outcome=view.outcome._replace(winner=None))
    names = namesakes.for_picture(match.seated)

    def draw() -> bytes:
        if match.reason == FIVE_TOWERS and not match.voided_at:
            return draw_five_towers(view, names)
        if scene.seat is None:
            return draw_board(view, names, chosen or None)
        shown = view if _shows_hand(scene) else replace(view, hand=())
        return draw_panel(shown, names, chosen or None)

    moment = match.move_count, match.take_backs, match.status
    key = digest(match.pk, moment, scene.seat, chosen, names, view.outcome)
    return Picture(key, draw, in_words=lambda: joined([board_in_words(view), _progress(view)]))


def _progress(view: View) -> str:
    facts = {"round": view.round, "last": view.last_round, "deck": view.deck_size}
    if view.last_round:
        return gettext("Round %(round)d of %(last)d") % facts
    return gettext("Round %(round)d · deck %(deck)d") % facts


def _top(scene: Scene) -> str:
    if scene.place == Place.PRIVATE:
        # One player may have panels from several groups in the same private chat.
        return name_of(scene.match.group.title, 20)
    players = (f"{SIDE_ICONS[side]} {scene.names[scene.view.seat_of(side)]}" for side in Side)
    progress = "" if _takes_moves(scene) else _progress(scene.view)
    return joined([joined(players, " · "), progress]) if scene.seat is None else ""


def _news(scene: Scene) -> list[str]:
    lines: list[str] = []
    for seat, turn in groupby(scene.news, key=lambda told: told[0]["seat"]):
        events, makers = zip(*turn, strict=True)
        # Upkeep comes with the move before it, so it says nothing of this player's clock.
        late = any(b is By.CLOCK and "square" not in e for e, b in zip(events, makers, strict=True))
        notable = (event for event in events if event["kind"] not in ("drew", "took"))
        if deeds := clauses(map(deed, notable)):
            clock = gettext("⏱ Time ran out:") if late else ""
            lines.append(joined([side_icon(scene.view, seat), clock, deeds], " "))
    return lines if scene.seat is None else lines[-PANEL_NEWS:]


def _shows_hand(scene: Scene) -> bool:
    """Once the cards are played, the room goes to the arena's buttons."""
    in_arena = scene.view.step is Step.ARENA
    done_with_cards = in_arena and (scene.view.last_round or scene.seat == scene.match.turn_seat)
    return scene.seat is not None and scene.match.is_open and not done_with_cards


def _hand(scene: Scene) -> str:
    if not _shows_hand(scene):
        return ""
    new = new_cards(scene)
    new_line = gettext("New this turn: %(cards)s") % {"cards": cards_text(new)} if new else ""
    return joined([hand_text(scene.view), new_line])


def hand_text(view: View) -> str:
    return gettext("Your hand: %(cards)s") % {"cards": cards_text(view.hand)}


def _prompt(scene: Scene, playing: bool, chosen: str) -> str:
    if scene.resigning is not None:
        return resign_question(scene.match, scene.resigning, scene.names)
    prompt = _instruction(scene, chosen) if playing else _waiting(scene)
    return joined([prompt, deadline_text(scene.match)], " ")


def _waiting(scene: Scene) -> str:
    if scene.match.computer_to_move:
        template = gettext("🤖 %(name)s is thinking…")
    elif scene.seat is None:
        template = gettext("👉 <b>%(name)s</b>, tap My turn to play your cards.")
    else:
        template = gettext("⏳ Waiting for %(name)s.")
    return fill(template, name=_mover(scene))


def _mover(scene: Scene) -> str:
    seat = scene.view.seat_of(scene.view.mover)
    return f"{side_icon(scene.view, seat)} {scene.names[seat]}"


def _instruction(scene: Scene, chosen: str) -> str:
    return fill(
        "👉 <b>%(name)s</b>: %(step)s", name=_mover(scene), step=step_text(scene.view, chosen)
    )


def step_text(view: View, chosen: str) -> str:
    match view.step:
        case Step.REFILL:
            return gettext("refill from your opponent's pile (✦ = you hold one).")
        case Step.DRAW if any(completes_triple(view, move) for move in legal_moves(view)):
            return gettext("✨ a discard completes your pair!")
        case Step.DRAW if len(legal_moves(view)) == 1:
            return gettext("take a card.")
        case Step.DRAW:
            return gettext("draw, or claim the discard.")
        case Step.DISCARD if legal_moves(view)[0].startswith("summon"):
            return gettext("three alike! Pick a gate to summon, or discard.")
        case Step.DISCARD if not view.summoned:
            return gettext("discard a card. Three identical cards summon a dragon.")
        case Step.DISCARD:
            return gettext("discard a card.")
        case Step.ARENA if chosen:
            return gettext("where does %(dragon)s go from %(square)s?") % {
                "dragon": icon(view.arena[chosen]),
                "square": chosen,
            }
        case Step.ARENA:
            return gettext("pick a move or a dragon.")


def _controls(scene: Scene) -> Controls:
    address = scene.match.pk, scene.match.decision, scene.place
    moves = [] if scene.view.step is Step.ARENA else legal_moves(scene.view)

    def move(label: str, move: str) -> Button:
        # A card goes by its place in the list, so that no button's data names one.
        return button(label, "move", *address, moves.index(move) if moves else move)

    return Controls(
        move,
        pick=lambda label, square: button(label, "pick", *address, square),
        page=lambda label, square, page: button(label, "pick", *address, square, page),
    )


def _other_buttons(scene: Scene) -> list[list[Button]]:
    match, place = scene.match, scene.place
    private = private_chat_button(scene.bot_name, match.pk)
    ways = []
    last = [button(gettext("💡 Hint"), "hint", match.pk)] if match.has_computer else []
    if scene.seat is None and _takes_moves(scene):
        # The arena's buttons need the room, and private chat is one tap on from the panel.
        last.insert(0, button(gettext("👁 My hand"), "hand", match.pk))
        last.insert(0, button(gettext("🎴 My turn"), "panel", match.pk))
    elif scene.seat is None:
        ways = [[button(gettext("🎴 My turn"), "panel", match.pk), private]]
        last.insert(0, button(gettext("👁 My hand"), "hand", match.pk))
    elif aids.can_take_back(match, match.seated[scene.seat]):
        # In place of the way to another chat, for which the row has no room.
        last.insert(0, button(gettext("⏪ Undo"), "undo", match.pk, match.decision))
    elif place == Place.EPHEMERAL:
        # Its row may hold four.
        last.insert(0, private._replace(label=gettext("💬 Private")))
    elif place == Place.PRIVATE and match.venue.has_board:
        last.insert(0, button(gettext("👥 To group"), "ingroup", match.pk))
    goal = [button(gettext("🎯 How to win"), "goal", match.pk)]
    first_panel = scene.seat is not None and scene.view.round == 1
    if not last and (first_panel or not _takes_moves(scene)):
        last = goal
    elif first_panel and scene.view.step is not Step.ARENA:
        # The arena's buttons may need every row.
        ways = [goal]
    return [*ways, [*last, resign_button(match.pk, place)]]


def resign_button(match_id: int, place: str) -> Button:
    return button(gettext("🏳 Resign"), "resign", match_id, place)


def private_chat_button(bot_name: str, match_id: int, chosen: bool = True) -> Button:
    return Button(gettext("💬 Private chat"), url=hand_link(bot_name, match_id, chosen))


def hand_link(bot_name: str, match_id: int, chosen: bool) -> str:
    """Only a player who goes to private chat by choice is sent there from then on."""
    return start_link(bot_name, f"{'hand' if chosen else 'turn'}_{match_id}")


def hand_screen(bot_name: str, match_id: int) -> Screen:
    peek = button(gettext("👁 My hand"), "hand", match_id)
    text = fill(gettext("Only you will see your hand."))
    return Screen(text, [[peek, private_chat_button(bot_name, match_id)]])


def resign_question(match: Match, seat: int, names: list[str]) -> str:
    question = fill(gettext("%(name)s, resign this match?"), name=names[seat])
    return joined([question, cost_text(match, seat)], " ")


def resign_buttons(
    match_id: int, seat: int, names: list[str], place: str, *cost: str
) -> list[list[Button]]:
    confirm = gettext("🏳 Yes, %(name)s resigns") % {"name": names[seat]}
    # Keep playing is at the bottom, where Resign was, so that a double tap does no harm.
    return [
        [button(confirm, "yield", match_id, seat, *cost)],
        [button(gettext("↩️ Keep playing"), "stay", match_id, seat, place)],
    ]
