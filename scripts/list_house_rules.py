"""Rewrites the table of house rules in each game's guide: `python -m scripts.list_house_rules`."""

import re
from pathlib import Path
from typing import Any

from games.contract import Game
from games.formatting import capitalised
from games.house_rules import HouseRule, Number, spell
from games.registry import GAMES

DOCS = Path(__file__).parents[1] / "docs"
_HEADER = (
    "| Rule | `standard` | `printed` | Why `standard` differs | Other settings |\n|---|---|---|---|---|\n"
)


def guides() -> dict[Path, str]:
    """Return each guide that has house rules, with its table brought up to date."""
    games = {DOCS / f"{game.id}.md": game for game in GAMES.values() if game.house_rules.rules}
    old_table = re.compile(re.escape(_HEADER) + r"(\|.*\n)*")
    return {path: old_table.sub(_table(game), path.read_text("utf-8")) for path, game in games.items()}


def _table(game: Game[Any]) -> str:
    rows = [_row(rule) for rule in game.house_rules.rules.values()]
    if printed := game.house_rules.printed_length:
        default = next(iter(game.lengths))
        rows.insert(
            0, ["Default length", f"`{default}`", f"`{printed}`", "A shorter game suits play over days.", ""]
        )
    return _HEADER + "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _row(rule: HouseRule) -> list[str]:
    def setting(value: Any) -> str:
        words = capitalised(rule.format(value))
        return (
            words
            if isinstance(rule, Number) or words.lower() == spell(value)
            else f"{words} (`{spell(value)}`)"
        )

    if isinstance(rule, Number):
        others = capitalised(rule.bounds)
    else:
        others = "; ".join(setting(v) for v in rule.settings if v not in (rule.standard, rule.printed))
    printed = "The same" if rule.printed is None else setting(rule.printed)
    return [f"{rule.label} (`{rule.id}`)", setting(rule.standard), printed, rule.why, others]


if __name__ == "__main__":
    for guide, text in guides().items():
        guide.write_text(text, "utf-8")
