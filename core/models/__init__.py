"""What Dragonbowl stores. Only the rest of `core` writes it."""

from core.models.announcements import Announcement, Recipient
from core.models.disputes import Case, Complaint, Decision, LinkCode, Sanction
from core.models.group_members import Bar, SeenMember, Subscription
from core.models.groups import Expulsion, Group
from core.models.matches import GameName, Match, Move, RefusedTap, Seat, Status
from core.models.notices import Notice, NoticeKind
from core.models.offers import Avoidance, Offer
from core.models.players import CoolingOff, FormerName, PanelPlace, Player
from core.models.points import RatingCounter, Subtotal, Transfer
from core.models.puzzles import GroupPuzzle, PuzzleAttempt
from core.models.rates import RateCard, RateVersion
from core.models.reviews import Review
from core.models.seasons import Season, SeasonMatch, SeasonScore
from core.models.staff import AuditEntry, StaffProfile
from core.models.tournaments import Entrant, Pairing, Tournament, TournamentDuel
from core.models.updates import StoredUpdate
from core.models.uptime import Heartbeat, Outage, Role

__all__ = [
    "Announcement",
    "AuditEntry",
    "Avoidance",
    "Bar",
    "Case",
    "Complaint",
    "CoolingOff",
    "Decision",
    "Entrant",
    "Expulsion",
    "FormerName",
    "GameName",
    "Group",
    "GroupPuzzle",
    "Heartbeat",
    "LinkCode",
    "Match",
    "Move",
    "Notice",
    "NoticeKind",
    "Offer",
    "Outage",
    "Pairing",
    "PanelPlace",
    "Player",
    "PuzzleAttempt",
    "RateCard",
    "RateVersion",
    "RatingCounter",
    "Recipient",
    "RefusedTap",
    "Review",
    "Role",
    "Sanction",
    "Season",
    "SeasonMatch",
    "SeasonScore",
    "Seat",
    "SeenMember",
    "StaffProfile",
    "Status",
    "StoredUpdate",
    "Subscription",
    "Subtotal",
    "Tournament",
    "TournamentDuel",
    "Transfer",
]
