"""The ids of a challenge's buttons."""

from bot.ui.ids import Id, Number


class OnChallenge(Id, frozen=True):
    """An id that names a challenge."""

    challenge: Number


class Accept(OnChallenge, frozen=True, tag="accept"):
    """It is also **Start**, once the challenge has been accepted."""


class Decline(OnChallenge, frozen=True, tag="decline"): ...


class Withdraw(OnChallenge, frozen=True, tag="withdraw"): ...
