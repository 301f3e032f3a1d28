"""`python -m benchmarks` runs every benchmark, and `python -m benchmarks NAME [OPTIONS]` runs one.

A benchmark is a module in `NAMES` with a `main`, whose parameters are its options. `main` prints its tables
with `report.print_table`, and returns a `report.Result` for each figure that has a target. The exit status
is 1 if a target was missed.
"""

import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import wraps
from importlib import import_module
from multiprocessing import get_context
from types import ModuleType
from typing import Any

import typer

from benchmarks.report import Result, print_results

NAMES = (
    "pictures",
    "rules",
    "memory",
    "load",
    "scale",
    "upgrade",
    "chaos",
    "days",
    "tournaments",
    "ace",
    "community",
    "thinking",
    "hubs_balance",
    "jumbojet_balance",
)


def run_one(name: str, options: Sequence[str]) -> list[Result]:
    module, results = _load(name), list[Result]()

    @wraps(module.main)
    def command(**chosen: Any) -> None:
        results.extend(module.main(**chosen) or ())

    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command(help=module.__doc__)(command)
    try:
        app(options, prog_name=f"python -m benchmarks {name}")
    except SystemExit as stop:
        if stop.code:
            raise
    return results


def run_all() -> list[Result]:
    """Each has a new process, so that none inherits another's caches or memory."""
    results = []
    for name in NAMES:
        print(f"## {name}\n", flush=True)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            try:
                results += process.submit(run_one, name, ()).result()
            except (Exception, SystemExit) as error:
                results.append(Result(name, "runs", f"{type(error).__name__}: {error}", met=False))
    print("## Targets\n")
    return results


def _load(name: str) -> ModuleType:
    try:
        return import_module(f"benchmarks.{name}")
    except ModuleNotFoundError as error:
        sys.exit(f"{name} needs the module {error.name}. Use `make bench`, which installs it.")


def main(arguments: Sequence[str]) -> None:
    if arguments and arguments[0] not in NAMES:
        sys.exit(f"Name one of these benchmarks, or none to run them all: {', '.join(NAMES)}.")
    results = run_one(arguments[0], arguments[1:]) if arguments else run_all()
    if results:
        print_results(results)
    sys.exit(0 if all(result.met for result in results) else 1)


if __name__ == "__main__":
    # A spawned process cannot find functions in a package's `__main__` unless it is imported by name.
    import_module("benchmarks.__main__").main(sys.argv[1:])
