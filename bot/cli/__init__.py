"""The `holdshort` command."""

import sys
from collections.abc import Sequence

import typer

from bot.cli import replay, simulate, starting, upkeep
from bot.faults import HostError
from games.model import Refusal

app = typer.Typer(
    add_completion=False,
    # Typer's own tracebacks can show local variables, and so a token or a seed.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(starting.start)
app.command()(starting.demo)
app.command()(simulate.simulate)
app.command()(simulate.render)
app.command()(replay.replay)
app.command()(upkeep.backup)
app.command()(upkeep.restore)
app.command()(upkeep.health)
app.command(hidden=True)(starting.mode)


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        app(arguments, prog_name="holdshort")
    except (HostError, Refusal) as error:
        print(error, file=sys.stderr)
        sys.exit(1)
