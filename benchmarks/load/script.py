"""What the floor is to send for each tap."""

from msgspec import Struct


class Step(Struct, array_like=True, gc=False):
    """One request."""

    after: float  # seconds since the tap
    method: str
    path: str  # a template, with discord.py's names
    ids: dict[str, str]
    token_of: int  # the tap whose token it goes through; 0 for the bot's own
    query: dict[str, str]
    body: bytes
    files: list[tuple[str, int]]


class Script(Struct):
    """The requests of a whole run, by the id of their tap."""

    tokens: dict[int, str]  # of the taps before the recording
    steps: dict[int, list[Step]]
