"""The file that `/game export` gives, and checking one against its seed and the rules."""

import codecs
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from games.chance import Draw, commitment, draw_value
from games.contract import Game
from games.model import IllegalAction, Refusal, Setup, Standing
from games.registry import GAMES, RULES
from games.table import Step, Table

FORMAT = "holdshort-game"
VERSION = 1
LARGEST_FILE = 25 * 2**20


class BadRecord(Refusal):
    """The file cannot be read as an exported game."""


class Discrepancy(Refusal):
    """The file is readable, but is not what its seed and the rules give."""


class RecordedSeat(BaseModel):
    name: str
    computer: str | None = None
    left: bool = False
    rank: int | None = None
    """The final place, which is last for a seat that left; None if the game was called off."""


class RecordedStep(BaseModel):
    seat: int
    by: str
    turn: int
    action: dict[str, Any] | None = None
    draws: list[Draw] = []
    events: list[dict[str, Any]] = []


class Record(BaseModel):
    format: Literal["holdshort-game"] = "holdshort-game"
    version: int = VERSION
    game: str
    rules_version: int
    setup: Setup
    seed_hash: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
    seed: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    ending: str
    seats: list[RecordedSeat]
    standings: list[Standing]
    """What the rules make of the last position."""
    steps: Annotated[list[RecordedStep], Field(min_length=1)]

    def to_file(self) -> bytes:
        """One step to a line, so that it can be read and compared."""
        head = self.model_dump_json(exclude={"steps"}, indent=1).removesuffix("\n}")
        steps = ",\n".join(step.model_dump_json(exclude_defaults=True) for step in self.steps)
        return f'{head},\n "steps": [\n{steps}\n ]\n}}\n'.encode()


@dataclass(frozen=True)
class Verdict:
    draws: int
    not_replayed: str | None
    """Why the actions could not be applied again, if they were not."""
    standings: Sequence[Standing] = ()
    """What applying them again gave. The file's own wording is not checked, so this is what to show."""


def read(data: bytes) -> Record:
    if len(data) > LARGEST_FILE:
        raise BadRecord(f"The file is over {LARGEST_FILE // 2**20} MB, which no exported game is.")
    foreign = BadRecord("This is not a Hold Short game. `/game export` in Discord gives one.")
    try:
        text = data.decode(
            "utf-16" if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
        )
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() not in data[:400].replace(b"\0", b""):
            raise foreign from None
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise BadRecord(f"The file is cut short or damaged{where}. Download or export it again.") from None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise foreign
    if isinstance(version := found.get("version"), int) and version > VERSION:
        raise BadRecord(
            f"The file has format version {version}, and this reads {VERSION}. Upgrade Hold Short."
        )
    try:
        # A later release may add fields within this version.
        return Record.model_validate(found, extra="ignore")
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadRecord(
            f"The file is damaged at {'.'.join(map(str, fault['loc']))}: {fault['msg']}."
        ) from None


def verify(record: Record, posted_hash: str | None = None) -> Verdict:
    """Raises `Discrepancy`, which names the first step that differs."""
    seed = bytes.fromhex(record.seed)
    if commitment(seed) != record.seed_hash:
        raise Discrepancy("The seed does not have the hash that the file gives for it.")
    if posted_hash is not None and posted_hash != record.seed_hash:
        raise Discrepancy("The file's seed is not the one whose hash was posted.")
    game, obstacle = RULES.get((record.game, record.rules_version)), None
    if record.game not in GAMES:
        obstacle = f"this release has no game called {record.game!r}"
    elif game is None:
        latest = GAMES[record.game].version
        obstacle = f"it was played under rules version {record.rules_version}, and this release has {latest}"
    replay = _Replay(game, record, seed) if game else None
    used: Counter[str] = Counter()
    for number, step in enumerate(record.steps, 1):
        fault = _check_draws(step, seed, used) or (replay and replay.check(step))
        if fault:
            what = step.action.get("type") if step.action else step.by
            raise Discrepancy(printable(f"Step {number} ({what!s:.40}, turn {step.turn}) differs: {fault}"))
    standings = replay.check_result() if replay else ()
    return Verdict(sum(len(step.draws) for step in record.steps), obstacle, standings)


def printable(text: str) -> str:
    """A file from a stranger must not drive the terminal."""
    return "".join(character for character in text if character.isprintable())


def _check_draws(step: RecordedStep, seed: bytes, used: Counter[str]) -> str | None:
    for stream, counter, sides, value in step.draws:
        # Players on one deal repeat a stream's draws, but nobody may skip one.
        if sides < 1 or not 0 <= counter <= used[stream]:
            return f"draw {counter} of {stream!r} is out of sequence."
        used[stream] = max(used[stream], counter + 1)
        if (expected := draw_value(seed, stream, counter, sides)) != value:
            return f"draw {counter} of {stream!r} is {value} in the file, but the seed gives {expected}."
    return None


class _Replay:
    def __init__(self, game: Game[Any], record: Record, seed: bytes) -> None:
        self._game = game
        self._record = record
        self._seed = seed
        self._table: Table[Any] | None = None

    def check(self, recorded: RecordedStep) -> str | None:
        try:
            step = self._apply(recorded)
            events = self._game.event_codec.validate_python(recorded.events)
        except Refusal as error:
            return f"the rules refuse it. {error}"
        except (ValidationError, LookupError):
            return f"it is not something that happens in {self._game.title}."
        if step.draws != recorded.draws:
            return "the rules use other dice or cards here than the file lists."
        if step.events != events or step.turn != recorded.turn:
            return "the rules give another outcome than the file reports."
        return None

    def check_result(self) -> Sequence[Standing]:
        assert self._table is not None
        state, record = self._table.state, self._record
        # A match in which nobody scored runs to its end, and is then closed as silent.
        if state.over != (record.ending == "played") and record.ending != "silence":
            raise Discrepancy(f"After the last step the game is {'over' if state.over else 'not over'}.")
        standings = self._game.standings(state)
        ours = [(standing.rank, standing.score) for standing in standings]
        if ours != [(standing.rank, standing.score) for standing in record.standings]:
            raise Discrepancy(
                "Every step agrees, but the file's standings are not those of its last position."
            )
        if len(record.seats) != len(ours):
            raise Discrepancy("The file's seats are not those of its game.")
        stayed = [
            (seat.rank or 0, rank)
            for seat, (rank, _) in zip(record.seats, ours, strict=True)
            if not seat.left
        ]
        if record.ending == "played" and any((a < b) != (x < y) for a, x in stayed for b, y in stayed):
            raise Discrepancy("Every step agrees, but the seats' ranks do not follow the standings.")
        return standings

    def _apply(self, recorded: RecordedStep) -> Step:
        if self._table is None:
            setup = self._game.setup(**dict(self._record.setup))
            self._table, step = Table.start(self._game, setup, self._seed)
            return step
        if recorded.by == "time":
            return self._table.call_time()
        if recorded.seat not in range(self._record.setup.players):
            raise IllegalAction("There is no such seat.")
        return self._table.apply(recorded.seat, self._game.action_codec.validate_python(recorded.action))
