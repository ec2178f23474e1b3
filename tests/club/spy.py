"""A watch on every request for a card that its audience may not know."""

import json
import re

from bot.engine.decks import DECKS
from bot.ui.formatter import Formatter

FACES = {face for sides in DECKS.values() for deck in sides.values() for face in deck.faces}
PICTURED = re.compile(rf'[:"](?:light_|dark_|mercy_)?({"|".join(FACES)})_[0-9a-f]{{6}}')
ON_A_BUTTON = re.compile(r"uno:play:\d+:\d+:(\w+)")
NAMES = {
    Formatter("en", deck=name, side=side).card_name(code): code
    for name, sides in DECKS.items()
    for side, deck in sides.items()
    for code, face in deck.faces.items()
    if face.colour
}
IN_WORDS = re.compile(
    "|".join(name.replace(" ", r"\** ", 1) for name in sorted(NAMES, key=len, reverse=True))
)


class Spy:
    """Reads each request as it is made, and checks its cards against what its audience may know."""

    def __init__(self, club):
        self.club, self.checked, self.leaks = club, 0, []
        self._read = len(club.env.http_requests)
        self._known = {}
        self._match = None
        self._private = set()
        self._watch_tables()

    def _watch_tables(self):
        self.club.env.bot.tables.watch(lambda table: self._learn(table.match))

    def restarted(self):
        self._watch_tables()

    def _learn(self, match):
        self._match = match
        if (deal := match.deal) is None:
            return
        public = self._known.setdefault(None, set())
        hand, deck = deal.hand, deal.hand.deck
        downs = deck.downs if deck.two_sided else lambda cards: ()
        public |= {deck.up(hand.top), *downs(hand.draw[:1])}
        public |= {card for draw in deal.dealer_draw for card in draw.values()}
        public |= {card for event in deal.events for card in (event.card, *event.shown) if card}
        last_flip = max((n for n, event in enumerate(deal.events) if event.kind == "flip"), default=0)
        for seat, key in enumerate(deal.seats):
            own = self._known.setdefault(match.player(key).id, set())
            own |= {card for event in deal.events[last_flip:] if event.seat == seat for card in event.secret}
            own |= {card for other in hand.seats if other != seat for card in downs(hand.held(other))}
            own |= set(deck.ups(hand.held(seat)))
            if hand.winner is not None:
                public |= set(deck.ups(hand.held(seat)))

    def check(self):
        requests = self.club.env.http_requests
        for request in requests[self._read :]:
            body = json.dumps(request.json, ensure_ascii=False)
            cards = {*PICTURED.findall(body), *ON_A_BUTTON.findall(body)}
            cards |= {NAMES[words.replace("*", "")] for words in IN_WORDS.findall(body)}
            self.checked += bool(cards)
            if (
                hidden := cards
                - self._known.get(None, set())
                - self._known.get(self._audience(request), set())
            ):
                self.leaks.append((request.method, request.path, hidden))
        self._read, self._known = len(requests), {}
        self._private |= {m.id for m in self._stored() if m.is_ephemeral}
        self._learn(self._match)

    def _stored(self):
        return self.club.backend.messages[self.club.channel.id].values()

    def _audience(self, request):
        """The one person who sees it, or None for everyone."""
        backend, parts = self.club.backend, request.path.strip("/").split("/")
        if parts[0] not in ("interactions", "webhooks") or not request.json:
            return None
        record = backend.interactions[backend.interaction_tokens[parts[2]]]
        if request.method == "POST" and request.json.get("type") != 7:
            private = request.json.get("data", request.json).get("flags", 0) & 64
        else:
            message = int(parts[-1]) if parts[-1].isdigit() else record.message_id
            private = message in self._private or any(
                m.id == message and m.is_ephemeral for m in self._stored()
            )
        return record.user_id if private else None
