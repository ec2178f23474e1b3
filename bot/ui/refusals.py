"""Why not, in plain words. A refusal may stay on screen for good, so each is worded to stay true."""

from bot.engine.moves import Foul
from bot.engine.rules import MAX_TARGET
from bot.i18n import N_
from bot.tables.refusals import Why
from bot.tables.registry import MOST_LOBBIES_PER_MEMBER, MOST_TABLES_PER_SERVER
from bot.ui.formatter import Formatter

OUT_OF_DATE = N_("That button is out of date, so nothing changed.")
_WORDS: dict[Why | Foul, str] = {
    Why.NO_MATCH_HERE: N_("There was no match in this channel when you asked."),
    Why.MATCH_OVER: N_("That match is over."),
    Why.CHANNEL_BUSY: N_("This channel already had a match, and holds one at a time."),
    Why.TOO_MANY_TABLES: N_("A server can have {tables} matches going at once. Wait for one to end."),
    Why.TOO_MANY_LOBBIES: N_("You can have {lobbies} tables open on a server at once. Finish one first."),
    Why.TOO_MANY_PAUSED: N_("You have too many paused matches here. Resume one, or `/uno leave` it."),
    Why.NOT_SEATED: N_("That takes a seat in this match."),
    Why.THEY_ARE_NOT_SEATED: N_("Choose someone who is playing in this match."),
    Why.NOT_YOURSELF: N_("Choose someone other than yourself."),
    Why.HOST_ONLY: N_("Only the host can do that."),
    Why.TABLE_FULL: N_("The table was full."),
    Why.REMOVED: N_("You were removed from this match, and cannot join it again."),
    Why.NO_LATE_JOIN: N_("This kind of match cannot be joined once it has started."),
    Why.STARTED: N_("The match has already started."),
    Why.NOT_STARTED: N_("That has to wait until the match has started."),
    Why.TOO_FEW: N_("It takes two to play. Wait for someone to join, or add a computer."),
    Why.UNEVEN_PAIRS: N_("Pairs takes 4, 6, 8 or 10 players. Wait for more, or add a computer."),
    Why.NOT_PAIRS: N_("This match is not played in pairs."),
    Why.BAD_OPTION: N_("That choice is not available here."),
    Why.BAD_TARGET: N_(
        "The target must be a whole number from 0 to {target}. With 0 you play a single hand."
    ),
    Why.PAUSED: N_("A paused match must be resumed first."),
    Why.STALE: N_("The game had moved on, so that tap changed nothing."),
    Why.MOVE_WAITING: N_("You have already moved."),
    Why.BEATEN_TO_MOVE: N_("Someone else moved first."),
    Why.CATCH_BLOCKED: N_("After a wrong catch you must wait 3 seconds."),
    Why.CALLED_IN_TIME: N_("Too late: they called UNO first."),
    Why.BEATEN_TO_CATCH: N_("Someone else made the catch first."),
    Why.CAUGHT_FIRST: N_("Too late: you were caught first."),
    Why.ALREADY_SAFE: N_("You are safe: nobody can catch you now."),
    Why.NO_CALLS: N_("Nobody has to call UNO at this table."),
    Why.OWN_PARTNER: N_("That is your partner, so you cannot catch them."),
    Why.VOTE_OVER: N_("That vote is over."),
    Why.NO_SAY: N_("You have no say in this vote."),
    Why.TOO_MANY_VOTES: N_("Too many votes in a short time. Try again in a minute."),
    Why.ADVICE_OFF: N_("There is no penalty for advice at this table."),
    Why.ADVICE_NEEDS_THREE: N_("A vote on advice takes three people at the table."),
    Why.ALREADY_ACCUSED: N_("You have already accused someone in this hand."),
    Why.ALREADY_PENALISED: N_("They have already had that penalty in this hand."),
    Why.ONE_LENGTH: N_("A match has one length: give only one of `target`, `hands` and `minutes`."),
    Why.HOST_STARTS: N_("Only the host can start it for now. If they do nothing for 2 minutes, you can."),
    Why.WALKED_OUT: N_("You left in the middle of a hand, so you cannot join this match again."),
    Why.CLOSED: N_("This match is closed to newcomers."),
    Why.LAST_HAND: N_("This is its last hand, so it is too late to join."),
    Why.LAST_MINUTE: N_("This match is in its last minute, so it is too late to join."),
    Why.FINISHED: N_("You have gone out, and your place is safe. Watch, or go when you like."),
    Why.PLAYING_ON: N_("Someone has gone out already, so this hand cannot be paused."),
    Why.OWN_MATCH: N_("You played in this match, so only its players or another moderator can do that."),
    Why.NOBODY_AWAY: N_("They are back, so the match goes on."),
    Why.NO_WIN_TO_CLAIM: N_("There is no win to claim now. Play on, or stop at no cost."),
    Why.MODE_NOT_FOR_DECK: N_("That deck is played only each for themselves. Choose another mode or deck."),
    Why.TOO_MANY_FOR_DECK: N_("No Mercy seats at most 6, so choose fewer players or another deck."),
    Why.NOT_AT_NIGHT: N_(
        "A table of a UNO night starts and ends by itself, so that no other has to wait. "
        "You can `/uno leave` it."
    ),
    Foul.UNREADABLE: OUT_OF_DATE,
    Foul.HAND_OVER: N_("This hand is over. The next is about to be dealt."),
    Foul.NOT_IN_HAND: N_("You hold no cards in this hand."),
    Foul.NOT_YOUR_TURN: N_("It is not your turn."),
    Foul.NOT_HELD: N_("You do not hold that card."),
    Foul.NO_MATCH: N_("That card does not match the top card."),
    Foul.COLOUR_FIRST: N_("Name a colour first."),
    Foul.COLOUR_ALREADY_NAMED: OUT_OF_DATE,
    Foul.BAD_COLOUR: OUT_OF_DATE,
    Foul.BAD_SWAP: N_("Choose a player who is still in the hand."),
    Foul.CARDS_OWED: N_("You owe cards, and that card does not answer them."),
    Foul.DRAWN_CARD_ONLY: N_("You have drawn already, and can play only that card."),
    Foul.SAME_NUMBER_ONLY: N_("Play another card of that number, or pass."),
    Foul.MUST_PLAY: N_("You hold a playable card, so you must play."),
    Foul.DRAW_FIRST: N_("You can pass only after drawing."),
    Foul.NOTHING_TO_CHALLENGE: N_("There is nothing to challenge."),
    Foul.NO_CALL_DUE: N_("Call UNO on your turn with two cards, or just after playing down to one."),
    Foul.NOBODY_EXPOSED: N_("Nobody can be caught right now."),
    Foul.SEAT_NEEDED: OUT_OF_DATE,
}


def worded(fmt: Formatter, why: Why | Foul) -> str:
    return fmt.say(
        _WORDS[why], tables=MOST_TABLES_PER_SERVER, lobbies=MOST_LOBBIES_PER_MEMBER, target=MAX_TARGET
    )
