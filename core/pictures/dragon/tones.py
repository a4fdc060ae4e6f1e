"""Each element's colours."""

from core.games.dragon.elements import Element
from core.pictures.drawing.palette import BLUES, BROWNS, GREENS, REDS, YELLOWS

TONES = {
    Element.WOOD: GREENS,
    Element.FIRE: REDS,
    Element.EARTH: BROWNS,
    Element.METAL: YELLOWS,
    Element.WATER: BLUES,
}
