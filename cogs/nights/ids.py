"""The ids of a night's buttons."""

from bot.ui.ids import Id, Number, Page


class InNight(Id, frozen=True):
    night: Number


class SignUp(InNight, frozen=True, tag="sign-up"): ...


class SitOut(InNight, frozen=True, tag="sit-out"): ...


class LeaveNight(InNight, frozen=True, tag="leave-night"): ...


class CancelNight(InNight, frozen=True, tag="cancel-night"):
    round: Page | None = None
