"""The one place that words a refusal or a failure."""

import contextlib
import logging
import secrets

from bot.delivery.failures import Failure, Forbidden, Gone, TemporaryFailure
from bot.delivery.screen import Screen
from bot.storage import StorageError
from bot.tables.refusals import Refusal
from bot.ui.ask import Ask, Declined
from bot.ui.components import plain
from bot.ui.hooks import hooks
from bot.ui.notices import REFUSAL
from bot.ui.refusals import worded

log = logging.getLogger(__name__)


async def report(ask: Ask, error: Exception) -> None:
    """A new refusal takes the place of the asker's last, so that they never pile up."""
    with contextlib.suppress(Failure):
        if isinstance(error, Declined):
            await ask.refuse(error.screen)
        elif isinstance(error, Refusal):
            drawn = (cog.refusal_notice(ask, error.why) for cog in hooks(ask.interaction.client))
            draw = next(filter(None, drawn), None)
            await (ask.notice(draw, REFUSAL) if draw else ask.refuse(plain(worded(ask.fmt, error.why))))
        elif screen := _failure(ask, error):
            await ask.reply.send(screen)


def _failure(ask: Ask, error: Exception) -> Screen | None:
    fmt, reference = ask.fmt, secrets.token_hex(3)
    place = ask.about or f"server {ask.guild}"
    match error:
        case TemporaryFailure() | Gone() | Forbidden():
            log.info("%s: an answer did not get through: %s", place, error)
            # Discord itself tells of a missing answer, and the writers mend a table or a hand.
            if not (ask.reply.thinking or (ask.reply.deferred and not ask.about)):
                return None
            words = fmt.say("The answer did not get through to Discord. Try again in a moment.")
        case StorageError():
            log.warning("%s: reference %s: the database failed: %s", place, reference, error)
            words = fmt.say(
                "The bot cannot save right now, so that was not done. Try again in a moment. "
                "(Reference {reference})",
                reference=reference,
            )
        case _:
            log.error("%s: reference %s: a command or tap failed", place, reference, exc_info=error)
            words = fmt.say(
                "Something went wrong. If it happens again, "
                "give whoever hosts the bot this reference: {reference}",
                reference=reference,
            )
    return plain(words)
