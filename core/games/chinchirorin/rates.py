"""What a rate card sets at a dice table."""

from core.games.chinchirorin.rules.pay_table import PayTable
from core.models import RateVersion

TRIPLES = tuple(f"triple_{face}" for face in range(1, 7))
FIGURES = (*TRIPLES, "shigoro", "hifumi", "spill_per_10000")


def pay_table_of(version: RateVersion, rate: int | None = None) -> PayTable:
    return PayTable(
        rate=rate or version.default_rate,
        spill_per_10000=version.spill_per_10000,
        shigoro=version.shigoro,
        hifumi=version.hifumi,
        triples=tuple(getattr(version, figure) for figure in TRIPLES),
    )
