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
        2: (2.0, 4.1),
        3: (2.6, 5.9),
        4: (3.5, 6.9),
        5: (3.5, 9.0),
        6: (4.5, 8.5),
        7: (5.5, 10.0),
        8: (5.4, 9.5),
    },
    ("aeropoly", "quick"): {
        2: (2.1, 5.1),
        3: (3.4, 8.0),
        4: (3.6, 8.6),
        5: (4.8, 8.6),
        6: (6.0, 9.2),
        7: (6.6, 10.4),
        8: (6.6, 10.6),
    },
    ("airport", "quick"): {2: (3.6, 4.8), 3: (4.0, 4.9), 4: (4.5, 5.6)},
    ("jumbojet", "classic"): {2: (2.0, 4.0), 3: (3.5, 5.0), 4: (4.1, 7.0), 5: (5.6, 7.5), 6: (6.5, 9.5)},
    ("jumbojet", "quick"): {2: (1.0, 1.6), 3: (1.4, 1.6), 4: (1.5, 2.0), 5: (1.5, 2.0), 6: (1.5, 2.0)},
    ("jumbojet", "short"): {2: (2.0, 4.0), 3: (2.0, 3.8), 4: (1.9, 3.4), 5: (2.2, 3.6), 6: (2.1, 3.3)},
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
