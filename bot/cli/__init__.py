"""The `holdshort` command."""

import io
import sys
from collections.abc import Sequence

import typer

from bot.cli import maintenance, replay, simulate, starting
from bot.errors import HostError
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
app.command()(maintenance.backup)
app.command()(maintenance.restore)
app.command()(maintenance.health)
app.command(hidden=True)(starting.mode)


def main(arguments: Sequence[str] | None = None) -> None:
    # A name or a path may hold letters that the terminal's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="holdshort")
    except (HostError, Refusal) as error:
        print(error, file=sys.stderr)
        sys.exit(1)
