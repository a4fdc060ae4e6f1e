"""What the rest of Dragonbowl asks Five Elements Dragon to draw."""

from core.games.dragon.pictures.board import draw_board
from core.games.dragon.pictures.layout import BOARD_HEIGHT, WIDTH, background
from core.games.dragon.pictures.pieces import card_face
from core.games.dragon.pictures.victory import great_dragon
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.cards import Card
from core.games.dragon.rules.elements import Element
from core.games.pictures import AfterMove, Pictures
from core.pictures.pen import Pen


class DuelPictures(Pictures):
    step_size = (WIDTH, BOARD_HEIGHT)

    def draw_step(self, after: AfterMove) -> bytes:
        return draw_board(after.view(), after.names)

    def cover(self, pen: Pen) -> None:
        great_dragon(pen.at(540, 316, 0.86))
        card_face(pen.at(160, 340, 1.9), Card(Element.WOOD, 3))
        card_face(pen.at(920, 340, 1.9), Card(Element.WATER, 5))

    def emblem(self, pen: Pen) -> None:
        great_dragon(pen.at(0, 50, 0.64))

    def warm_up(self) -> None:
        for near in Side:
            background(near)
