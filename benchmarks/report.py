"""Figures as Markdown tables, which is how the docs show them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Result(NamedTuple):
    """A figure that has a target."""

    measure: str
    target: str
    result: str
    met: bool


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row appears as soon as it has been measured."""
    _print_row(headings)
    print("|---" * len(headings) + "|")
    for row in rows:
        _print_row(row)
    print()


def print_results(results: Iterable[Result]) -> None:
    rows = ((r.measure, r.target, r.result if r.met else f"{r.result} **(missed)**") for r in results)
    print_table(("Measure", "Target", "Result"), rows)


def _print_row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
