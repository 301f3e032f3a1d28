"""Dice and cards that anyone holding the seed can check.

A draw is a hash of the secret seed, a stream name and that stream's counter. It is the same on any Python,
and two players who draw from streams with equal names and counters get equal results.
"""

import hashlib
import secrets
from dataclasses import dataclass, field
from typing import Generic, TypeVar

SEED_BYTES = 16
T = TypeVar("T")


Draw = tuple[str, int, int, int]
"""One use of chance: the stream, its counter, the number of sides, and a value below that."""


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def derive_seed(*parts: object) -> bytes:
    """Return a repeatable seed. It is secret only if one of its parts is."""
    return hashlib.sha256(":".join(map(str, parts)).encode()).digest()[:SEED_BYTES]


def commitment(seed: bytes) -> str:
    """Return the seed's hash, which may be shown while the seed is secret."""
    return hashlib.sha256(seed).hexdigest()


def draw_value(seed: bytes, stream: str, counter: int, sides: int) -> int:
    # 256 bits modulo a deck's size leaves no measurable bias.
    return int.from_bytes(hashlib.sha256(seed + f"{stream}:{counter}".encode()).digest()) % sides


class Chance:
    """The seed, and how far each stream has been used."""

    __slots__ = ("_seed", "counters", "draws")

    def __init__(self, seed: bytes, counters: dict[str, int] | None = None) -> None:
        self._seed = seed
        self.counters = counters or {}
        self.draws: list[Draw] = []

    def pick(self, stream: str, sides: int, counter: int | None = None) -> int:
        """Draw a number below `sides`. Players who share one deal each pass their own `counter`."""
        if counter is None:
            counter = self.counters.get(stream, 0)
            self.counters[stream] = counter + 1
        value = draw_value(self._seed, stream, counter, sides)
        self.draws.append((stream, counter, sides, value))
        return value

    def die(self) -> int:
        return self.pick("dice", 6) + 1


@dataclass(slots=True)
class Deck(Generic[T]):
    """Undrawn cards in no order, then the cards put underneath, oldest first. It holds no future chance."""

    undrawn: list[T]
    underneath: list[T] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.undrawn) + len(self.underneath)

    def draw(self, chance: Chance, stream: str, counter: int | None = None) -> T:
        if self.undrawn:
            return self.undrawn.pop(chance.pick(stream, len(self.undrawn), counter))
        return self.underneath.pop(0)

    def put_under(self, card: T) -> None:
        self.underneath.append(card)

    def draw_reshuffling(self, chance: Chance, stream: str) -> T:
        """Draw from a deck whose `underneath` is a discard pile, shuffled back in when the deck runs out."""
        if not self.undrawn:
            self.undrawn, self.underneath = self.underneath, []
        return self.draw(chance, stream)
