"""Refusals, in words. Plain text that fits a tap's answer."""

from django.utils import timezone
from django.utils.translation import gettext

from bot.ui.text import name_of
from core.games.registry import presentation_of
from core.numbers import duration
from core.refusals import Refused, Why


class UserError(Exception):
    """A refusal of the bot's own, already worded. It undoes the handler's work like any other."""


def refusal_text(refusal: Refused | UserError) -> str:
    if isinstance(refusal, UserError):
        return str(refusal)
    facts = dict(refusal.facts)
    if "name" in facts:
        facts["name"] = name_of(facts["name"])
    if "game" in facts:
        facts["command"] = f"/{presentation_of(facts['game']).short_name}"
    if refusal.why == Why.CLOCK_OUT_OF_RANGE:
        facts |= {edge: duration(facts[edge]) for edge in ("shortest", "longest")}
    if facts.get("until"):
        facts["until"] = f"{timezone.localtime(facts['until']):%Y-%m-%d %H:%M %Z}"
    if refusal.why == Why.BANNED and facts["until"]:
        return gettext("You are banned from playing here until %(until)s.") % facts
    if refusal.why == Why.NOT_OPENER and facts.get("or_admin"):
        return (
            gettext("Only %(name)s, who hosts this table, or a group admin can start it.") % facts
        )
    if facts.get("house_rule"):
        limit = gettext(
            "This group's admins allow a rate of at most %(highest)d. "
            "Example: %(command)s %(example)d"
        )
        return limit % facts
    return _templates()[Why(refusal.why)] % facts


def _templates() -> dict[Why, str]:
    return {
        Why.ADMIN_IS_PLAYING: gettext(
            "You are playing in this match, so another admin has to do that."
        ),
        Why.ADMINS_ONLY: gettext("Only the group's admins can do that."),
        Why.ADMINS_OPEN: gettext("Only the group's admins may open a table here."),
        Why.ALREADY_ENTERED: gettext("You have already joined this tournament."),
        Why.ALREADY_QUEUED: gettext("Your move is already in, and waits for your turn."),
        Why.ALREADY_SEATED: gettext("You already have a seat here."),
        Why.ALREADY_STARTED: gettext("This match has already started."),
        Why.ANONYMOUS: gettext(
            "I cannot tell who you are while you write anonymously. Use the buttons."
        ),
        Why.AVOIDED: gettext("You chose not to meet this player again. /avoid takes that back."),
        Why.BAD_LUCK: gettext(
            "A lucky word is one line of at most %(length)d characters. Example: /join clover"
        ),
        Why.BANNED: gettext("You are banned from playing here."),
        Why.BAR_ON_SELF: gettext("You cannot bar yourself."),
        Why.BARRED: gettext("This group's admins have barred you from its games."),
        Why.BEING_FORGOTTEN: gettext(
            "You have asked to be forgotten. To play on, send /forgetme and withdraw the request."
        ),
        Why.CHALLENGE_FOR_ANOTHER: gettext("This challenge is for %(name)s only."),
        Why.CHALLENGE_TO_SELF: gettext("You cannot challenge yourself. Try /dragon easy."),
        Why.CLOCK_OUT_OF_RANGE: gettext(
            "The clock must be from %(shortest)s to %(longest)s. Example: %(command)s 2m"
        ),
        Why.COOLING_OFF: gettext(
            "You were forgotten while behind on points, so until %(until)s you can play only for "
            "fun. A table that you open will be for fun."
        ),
        Why.DIRECT_TERMS: gettext(
            "These duels are between people and for no points, so they take no rate or level. "
            "Example: /find quick 2m"
        ),
        Why.FRIENDLY_ONLY: gettext("Hints are for matches against the computer."),
        Why.COMPUTER_NOT_READY: gettext(
            "The computer player is being set up. Try again in half a minute."
        ),
        Why.GAME_OFF: gettext("This game is switched off here. A group admin can use /settings."),
        Why.GROUP_BUSY: gettext(
            "This group already has %(matches)d fast matches or lobbies. Join one, wait, "
            "or use a clock of 10 minutes or more: /dice 10m"
        ),
        Why.GROUP_NOT_ALLOWED: gettext(
            "This bot plays in chosen groups only. Whoever runs it can add this one: "
            "its id is %(chat_id)d."
        ),
        Why.HAS_LEFT: gettext("You have left this match, and cannot come back to it."),
        Why.ILLEGAL_MOVE: gettext("The rules do not allow that move now."),
        Why.IN_A_FAST_DUEL: gettext(
            "You already sit in a fast duel: see /games in private chat. Beside it you can play "
            "slow ones, with a clock of 10 minutes or more: %(command)s 12h"
        ),
        Why.JOIN_IN_THE_GROUP: gettext("To join a tournament, tap Join in its group."),
        Why.JUST_FORGOTTEN: gettext("You have just been forgotten. Try again to start afresh."),
        Why.LOBBY_NOT_SHOWN: gettext("The lobby is not up yet. Join once you see it."),
        Why.MATCH_OVER: gettext("That match is over."),
        Why.NO_MATCH: gettext("There is no such match here. Open one with /dice or /dragon."),
        Why.NO_REVIEW: gettext("Only a finished duel in which both have played can be reviewed."),
        Why.NO_SEASON: gettext("This group has had no season yet. An admin can start a /season."),
        Why.NO_TAKE_BACK: gettext(
            "A move can be taken back only against the computer, and not once you have drawn a "
            "card or seen one that bears on it."
        ),
        Why.NOT_A_MEMBER: gettext(
            "You are no longer in this group. If you are back, send /join, /dice or /dragon there."
        ),
        Why.NOT_ENTERED: gettext("You are not in this tournament."),
        Why.NOT_OPENER: gettext("Only %(name)s, who hosts this table, can do that."),
        Why.NOT_SEATED: gettext("You are not playing in this match."),
        Why.NOT_STARTED: gettext("This match has not started yet."),
        Why.NOT_THEIR_REMATCH: gettext(
            "This is for the same two players. Open a duel of your own with /dragon."
        ),
        Why.NOT_YOUR_TURN: gettext("Not your turn: it is %(name)s's."),
        Why.NOTHING_TO_CLAIM: gettext("That pairing has already been decided."),
        Why.OFFER_GONE: gettext("That invitation has been used, was called off or has expired."),
        Why.OLD_BUTTON: gettext("That button is out of date. Use the latest ones, or /board."),
        Why.OPPONENT_GONE: gettext("Your opponent no longer plays. Open a new duel with /dragon."),
        Why.OPPONENT_UNAVAILABLE: gettext(
            "That player cannot play you just now. /find looks for another."
        ),
        Why.OWN_INVITATION: gettext("That is your own invitation. Send the link to a friend."),
        Why.PLAYER_NOT_ALLOWED: gettext(
            "This bot is for chosen groups. If you are in one, send /help there first. "
            "If not, ask a member to invite you to a duel."
        ),
        Why.RANK_UNKNOWN: gettext("I could not check whether you are an admin. Try again."),
        Why.RATE_OUT_OF_RANGE: gettext(
            "The rate must be from %(lowest)d to %(highest)d. Example: %(command)s %(example)d"
        ),
        Why.REVIEW_FAILED: gettext("This match could not be reviewed. Ask again in a day."),
        Why.REVIEWS_WAITING: gettext("Your other reviews come first. Ask again in a minute."),
        Why.RIVAL_KEPT_OUT: gettext("%(name)s may not play here."),
        Why.SEASON_CHANGED: gettext("That season has changed meanwhile. /season shows it now."),
        Why.SEASON_END: gettext(
            "%(date)s cannot be a last day: choose from today to a year ahead."
        ),
        Why.SEASON_NAME: gettext("A season's name has at most %(length)d characters."),
        Why.SEASON_RUNNING: gettext("%(name)s is still running. /season can stop it."),
        Why.SEATED_ELSEWHERE: gettext(
            "You already sit in a match of this game here. /board brings it back."
        ),
        Why.SET_ASIDE: gettext("This match is paused by a fault of ours. No clock is running."),
        Why.STAKES_JUST_CHANGED: gettext(
            "The stakes have just changed, so those seated may leave first. "
            "Try again in %(seconds)d s."
        ),
        Why.TABLE_FULL: gettext("There is no free seat in this match."),
        Why.TERMS_CHANGED: gettext("The terms have changed. Read the new lobby, then tap Join."),
        Why.TOO_FEW: gettext(
            "It takes two to play. Wait for a friend or, at dice, add a computer."
        ),
        Why.TOO_MANY_ABANDONED: gettext(
            "You opened %(matches)d matches within an hour and left them unplayed. "
            "You can open another in %(minutes)d min."
        ),
        Why.TOO_MANY_ABORTS: gettext(
            "You aborted %(aborts)d duels within a day, so you cannot play a rated one until "
            "%(until)s. You can still play the computer."
        ),
        Why.TOO_MANY_REVIEWS: gettext("You can ask for %(reviews)d reviews in 24 hours."),
        Why.TOO_MANY_SLOW_DUELS: gettext(
            "You already have %(duels)d slow duels here, which is the limit. "
            "Finish or leave one first: /games lists them."
        ),
        Why.TOO_MANY_OFFERS: gettext(
            "You already have %(offers)d invitations waiting. Call one off first."
        ),
        Why.TOURNAMENT_DUEL_NEXT: gettext(
            "Your tournament duel starts as soon as you are both free, so you cannot begin "
            "another fast one."
        ),
        Why.TOURNAMENT_FULL: gettext("This tournament is full: it takes %(most)d players."),
        Why.TOURNAMENT_OVER: gettext("That tournament is over."),
        Why.TOURNAMENT_STARTED: gettext("This tournament has already started."),
        Why.TOURNAMENT_TIME: gettext("The starting time must be within the next %(days)d days."),
        Why.TOURNAMENT_TOO_FEW: gettext("It takes at least %(fewest)d players who can play."),
        Why.TOURNAMENT_UNDER_WAY: gettext("%(name)s is not over yet. /tournament shows it."),
        Why.WRONG_TOPIC: gettext("Games are played in another topic of this group."),
    }
