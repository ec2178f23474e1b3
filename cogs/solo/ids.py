"""The ids of solo play's buttons."""

from bot.ui.ids import InMatch


class Share(InMatch, frozen=True, tag="share"): ...
