"""One scripted player, who knows only what the messages show."""

import re
from collections import Counter

from tests.wire.cards import DARK, LETTERS, LIGHT, card_on, cards

DRAW = re.compile(r"Draw(?: \d+)?")
SWAP = "Swap hands with whom?"
GREY, GREEN = 2, 3


def enabled(message, label):
    control = message.control(label)
    return control is not None and not control.disabled


def is_hand(message):
    return message.ephemeral and (
        any(c.label in (*LETTERS, "Pass") or DRAW.fullmatch(c.label) for c in message.controls)
        or SWAP in message.text
    )


class Player:
    """`forgets` is the share of their UNO calls that they do not make in time."""

    def __init__(self, person, channel, rng, patience, forgets=0.0):
        self.person = person
        self.channel = channel
        self.busy = False
        self.forgot = False
        self.unanswered = 0
        self._rng = rng
        self._patience = patience
        self._forgets = forgets
        self._colours = Counter()
        self._spent = None

    @property
    def hand(self):
        return self.person.newest(self.channel, is_hand)

    @property
    def on_turn(self):
        return self._is_told("Your turn")

    @property
    def may_jump_in(self):
        return self._is_told("You can jump in!")

    async def move(self):
        """Makes a move, with its UNO and its colour. False if a tap was lost or the hand stood still."""
        self.busy = True
        try:
            return await self._move()
        finally:
            self.busy = False

    async def ask_for_hand(self):
        button = self.person.newest(self.channel, lambda message: enabled(message, "My hand"))
        return button is not None and await self.tap(button, "My hand")

    async def tap(self, message, button):
        answered = await self.person.tap(message, button).answered()
        self.unanswered += not answered
        return answered

    def _is_told(self, words):
        """The hand says so, and has changed since the player last moved from it."""
        hand = self.hand
        return hand is not None and words in hand.text and hand.changed_at != self._spent

    async def _move(self):
        hand = self.hand
        if held := cards(hand):
            self._colours = Counter(card[0] for card in held)
        lit = (call := hand.control("UNO!")) is not None and call.style == GREEN
        leaves_one = lit or "would leave you one card" in hand.text
        due = leaves_one and _playable(hand) and enabled(hand, "UNO!")
        # Out of turn, the call can only follow the card.
        self.forgot = due and (not self.on_turn or (self._forgets and self._rng.random() < self._forgets))
        if due and not self.forgot:
            if not await self.tap(hand, "UNO!"):
                self._spent = hand.changed_at
                return False
            if not self.on_turn:
                return False
            hand = self.hand
        before = (hand.text, hand.controls)
        if not await self._tap_hand(hand):
            return False
        hand = self.hand
        if hand and enabled(hand, "Back") and (self.on_turn or self._is_told(SWAP)):
            before = (hand.text, hand.controls)
            if not await self._tap_hand(hand):
                return False
            hand = self.hand
        return hand is None or (hand.text, hand.controls) != before

    async def _tap_hand(self, hand):
        self._spent = hand.changed_at
        if not await self.tap(hand, self._pick(hand)):
            return False
        # A deferred answer changes the hand later.
        return await self.channel.until(
            lambda: hand.changed_at != self._spent or self.hand is not hand, self._patience
        )

    def _pick(self, hand):
        for colours in (LIGHT, DARK):
            if enabled(hand, colours[0]):
                return max(colours, key=lambda colour: self._colours[LETTERS[colour]])
        if SWAP in hand.text:
            return self._rng.choice([button for button in hand.controls if button.label.endswith(")")])
        if playable := _playable(hand):
            return self._rng.choice(playable)
        if enabled(hand, "Pass"):
            return "Pass"
        if enabled(hand, "Challenge") and self._rng.random() < 0.3:
            return "Challenge"
        return next(button for button in hand.controls if DRAW.fullmatch(button.label))


def _playable(hand):
    """The cards that are lit. A waiting hand's are grey, though they can be tapped."""
    return [each for each in hand.controls if not each.disabled and each.style != GREY and card_on(each)]
