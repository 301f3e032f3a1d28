"""How many days a session takes at async pace.

The figures are for users who look in twice a day and press the blue button.
`python -m benchmarks days --estimates` measures them.
"""

from typing import NamedTuple

from bot.model.session import Config


class Duration(NamedTuple):
    median: float
    nine_in_ten: float
    """Nine sessions in ten end within this."""


_DAYS: dict[tuple[str, str], dict[int, tuple[float, float]]] = {
    ("aeropoly", "classic"): {
        2: (1.5, 3.5),
        3: (2.8, 5.5),
        4: (3.0, 7.0),
        5: (3.5, 8.9),
        6: (4.5, 8.0),
        7: (4.3, 9.6),
        8: (4.6, 9.0),
    },
    ("aeropoly", "quick"): {
        2: (2.2, 4.9),
        3: (3.0, 6.0),
        4: (3.5, 7.4),
        5: (4.9, 9.0),
        6: (5.4, 9.4),
        7: (5.5, 10.5),
        8: (6.4, 12.1),
    },
    ("airport", "classic"): {2: (7.6, 9.8), 3: (8.3, 9.5), 4: (9.0, 10.0)},
    ("airport", "quick"): {2: (3.6, 4.8), 3: (4.0, 4.9), 4: (4.5, 5.6)},
    ("jumbojet", "classic"): {2: (2.0, 3.6), 3: (3.4, 5.0), 4: (4.1, 7.1), 5: (5.5, 8.0), 6: (6.6, 9.5)},
    ("jumbojet", "quick"): {2: (1.0, 1.6), 3: (1.4, 1.6), 4: (1.5, 2.0), 5: (1.5, 2.0), 6: (1.5, 2.0)},
    ("jumbojet", "short"): {2: (2.0, 3.6), 3: (2.0, 3.9), 4: (1.9, 3.5), 5: (2.1, 3.6), 6: (2.1, 3.3)},
}
"""By game and length, and then by the number of users."""


def days(game_id: str, length: str, users: int) -> Duration | None:
    """Return the days for a game under the standard rules; None for one that is not played in turns."""
    found = _DAYS.get((game_id, length), {}).get(users)
    return Duration(*found) if found else None


def estimate(game_id: str, config: Config, users: int) -> Duration | None:
    """Return the days for a session; None at live pace, or if its limits or house rules were not measured."""
    if config.pace != "async" or config.options or config.house_rules:
        return None
    return days(game_id, config.length, users)
