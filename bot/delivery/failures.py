"""The ways a request to Discord fails, by what to do next."""

import discord

from bot.jobs import Setback, TryAgain

ALREADY_ANSWERED, CHANNEL_GONE, MESSAGE_GONE = 40060, 10003, 10008
NO_ACCESS, ARCHIVED = 50001, 50083
_BAD_PAYLOAD, _LOCKED, _AUTOMOD = 50035, 160005, 200000
# The message, the interaction or the token is no more, or is spent; or only a new message will do.
_GONE = frozenset((MESSAGE_GONE, ARCHIVED, 10015, 10062, 30046, 40094, 50005, 50027))
_UNSAID_WAIT = 60.0


class Failure(Setback):
    """A request to Discord has failed. `code` is Discord's own for the error, if it gave one."""

    def __init__(self, words: str, code: int = 0, wait: float = 0) -> None:
        super().__init__(words)
        self.code = code
        self.wait = wait


class TemporaryFailure(Failure, TryAgain):
    """Try again later."""


class InDoubt(TemporaryFailure):
    """The request may have taken effect."""


class Gone(Failure):
    """The message or the token is no more. Post anew, or give up."""


class Forbidden(Failure):
    """The bot may not do that there, for now. Discord bans a host that keeps trying."""


class Rejected(Failure):
    """The request itself is wrong."""


class BadEmoji(Rejected):
    """Discord sometimes calls a fresh emoji invalid. Draw the screen again, without the card pictures."""


def classified(error: Exception) -> Failure:
    if not isinstance(error, discord.HTTPException):
        # The text of a network error can hold the address, and with it a token.
        return InDoubt(type(error).__name__)
    # The text of an error with no code may be a whole web page.
    words = f"{error.status} {error.code} {error.text[:300] if error.code else ''}".strip()
    if error.code in _GONE:
        return Gone(words, error.code)
    if error.status == 429:
        return TemporaryFailure(words, error.code, told_to_wait(error))
    if error.status >= 500:
        return InDoubt(words, error.code)
    if error.status in (401, 403, 404) or error.code in (_LOCKED, _AUTOMOD):
        return Forbidden(words, error.code)
    if error.code == _BAD_PAYLOAD and "emoji" in error.text.lower():
        return BadEmoji(words, error.code)
    return Rejected(words, error.code)


def told_to_wait(error: BaseException) -> float:
    """The seconds that a 429 asked for; 0 for any other error."""
    if not isinstance(error, discord.HTTPException) or error.status != 429:
        return 0
    return retry_after(error.response.headers.get("Retry-After", "0"))


def retry_after(header: str | None) -> float:
    try:
        return float(header or _UNSAID_WAIT)
    except ValueError:  # a date
        return _UNSAID_WAIT
