"""Divides a long list into pages of ten."""

from math import ceil
from typing import NamedTuple

PAGE_SIZE = 10


class Paging(NamedTuple):
    page: int
    """From 0."""
    pages: int

    @property
    def rows(self) -> range:
        return range(self.page * PAGE_SIZE, (self.page + 1) * PAGE_SIZE)


def nearest_page(wanted: int, count: int) -> Paging:
    """Return the nearest page that a list of `count` rows has. An empty list has one."""
    pages = max(1, ceil(count / PAGE_SIZE))
    return Paging(min(max(wanted, 0), pages - 1), pages)
