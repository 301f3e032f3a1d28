"""What every game's narration is built from."""

from collections.abc import Callable, Collection, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple, TypeVar

from games.formatting import capitalised, listed
from games.model import Seat

T = TypeVar("T")


class Line(NamedTuple):
    """One line of narration, and the seats that it names."""

    text: str
    seats: Collection[Seat] = ()


class Weight(IntEnum):
    """How much a highlight deserves one of a post's few lines."""

    MINOR = 1
    MAJOR = 2
    VITAL = 3


class Highlight(NamedTuple):
    """One thing that mattered, in a short line that stands alone."""

    text: str
    weight: Weight


def split_turns(entries: Iterable[T], ends: Callable[[list[T], T], bool]) -> list[list[T]]:
    """Group events or actions into turns. `ends(turn, entry)` says whether a turn ends before that entry."""
    turns: list[list[T]] = []
    for entry in entries:
        if not turns or ends(turns[-1], entry):
            turns.append([])
        turns[-1].append(entry)
    return turns


def size(lines: Iterable[Line]) -> int:
    """Count the characters that these lines take in a message."""
    return sum(len(line.text) + 1 for line in lines)


def follow_on(sentence: str, name: str) -> str:
    """Return a sentence that follows another about the same player, without the name if that opens it."""
    rest = sentence.removeprefix(f"{name} ")
    return sentence if rest == sentence else capitalised(rest)


def one_sentence(sentences: Sequence[str], name: str) -> str:
    """Join sentences about one player. If each opens with the name, they share it: "Ada paid and passed."."""
    if not all(sentence.startswith(f"{name} ") and sentence.endswith(".") for sentence in sentences):
        return " ".join(sentences)
    return f"{name} {listed(sentence[len(name) + 1 : -1] for sentence in sentences)}."
