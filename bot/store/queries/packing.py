"""The stored form of a finished session's log and last snapshot: one xz stream of JSON lines.

The snapshot is the first line, and each of the others lists one field of all the steps. Neighbouring values
in such a line are alike, and so compress well. The bulky fields come last, so a reader that needs only the
first few decompresses little.
"""

import lzma
import zlib
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from pydantic_core import from_json, to_json

from bot.model.log import LogEntry

FIELDS = ("number", "seat", "agent", "turn", "at", "took", "action", "events", "draws", "scores", "view")
"""In the order of their lines. Stored logs depend on this, so a new field goes at the end."""
_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, "dict_size": 2**18}]
"""The preset's own dictionary would take 90 MB of memory, and gain nothing."""


def pack(snapshot: bytes, entries: Sequence[LogEntry]) -> bytes:
    """Return the packed log. Raise `ValueError` for a damaged one, which would not come back the same."""
    try:
        position = snapshot.decode()
        plain = [[*entry[:-1], entry.view and zlib.decompress(entry.view).decode()] for entry in entries]
    except (zlib.error, TypeError, AttributeError) as error:
        raise ValueError("a position is unreadable") from error
    columns = [list(column) for column in zip(*plain, strict=True)]
    packed = lzma.compress(
        b"\n".join(map(to_json, [position, *columns])), check=lzma.CHECK_CRC32, filters=_FILTERS
    )
    if list(fields(packed, upto="view").values()) != columns:
        raise ValueError("a step holds a value that JSON cannot")
    return packed


def snapshot_in(packed: bytes) -> bytes:
    with lzma.open(BytesIO(packed)) as lines:
        return str(from_json(lines.readline())).encode()


def fields(packed: bytes, upto: str) -> dict[str, list[Any]]:
    """Return each field's values, as far as the field named."""
    with lzma.open(BytesIO(packed)) as lines:
        lines.readline()
        return {name: from_json(lines.readline()) for name in FIELDS[: FIELDS.index(upto) + 1]}


def unpack(packed: bytes, after: int, upto: int | None, views: bool) -> list[LogEntry]:
    found = fields(packed, upto="view" if views else "scores")
    texts = found.pop("view", [None] * len(found["number"]))
    return [
        LogEntry._make([number, *values, text and zlib.compress(text.encode())])
        for number, *values, text in zip(*found.values(), texts, strict=True)
        if number > after and (upto is None or number <= upto)
    ]
