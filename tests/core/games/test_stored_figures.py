"""The models import no game, so they repeat a few of the engines' values."""

from core.games.chinchirorin.rates import pay_table_of
from core.games.chinchirorin.rules.pay_table import SPILL_SCALE, PayTable
from core.games.dragon.rates import duel_settings
from core.games.dragon.rules import cards, settings
from core.games.protocol import By
from core.models import RateVersion, dragon_figures
from core.models.matches import MAKERS


def test_a_new_rate_card_plays_the_engines_own_defaults():
    card = RateVersion()
    assert pay_table_of(card) == PayTable()
    assert duel_settings(card) == settings.STANDARD_FULL
    assert duel_settings(card, quick=True) == settings.STANDARD_QUICK


def test_the_columns_take_what_the_engines_take():
    assert dragon_figures.MOST_DEALT == settings.MOST_DEALT
    assert dragon_figures.TOP_LEVEL == cards.TOP_LEVEL
    assert RateVersion._meta.get_field("spill_per_10000").validators[0].limit_value == SPILL_SCALE
    assert tuple(By) == MAKERS
