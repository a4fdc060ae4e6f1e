"""The hands' names, which pictures and captions share."""

from django.utils.translation import gettext

from core.games.chinchirorin.hands import Hand, Kind


def hand_name(hand: Hand) -> str:
    return {
        Kind.PINZORO: gettext("Pinzoro"),
        Kind.ZOROME: gettext("Triple %(face)ds") % {"face": hand.face},
        Kind.SHIGORO: gettext("Shigoro"),
        Kind.POINT: gettext("Point %(face)d") % {"face": hand.face},
        Kind.HIFUMI: gettext("Hifumi"),
        Kind.MENASHI: gettext("Menashi"),
        Kind.SHONBEN: gettext("Shonben"),
    }[hand.kind]
