"""Who sits where, as seen from one seat."""

from bot.engine.view import View


def own_seat(view: View) -> int:
    assert view.seat is not None, "a computer player needs a seat's view, not the public's"
    return view.seat


def partner(view: View) -> int | None:
    return view.rules.partner(own_seat(view), len(view.counts))


def others(view: View) -> list[int]:
    """The other seats still in the hand, in the order in which they play after this one."""
    seat, size = own_seat(view), len(view.counts)
    ring = ((seat + step * view.direction) % size for step in range(1, size))
    return [other for other in ring if view.counts[other] is not None]


def count(view: View, seat: int) -> int:
    """How many cards the seat holds."""
    return view.counts[seat] or 0
