"""Fits a post to a phone: at most 8 lines, and 2 rows of controls."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cogs.ui import components, text
from cogs.ui.controls import Button, Control, Menu, Target

POST_LINES = 8
POST_ROWS = 2
PANEL_ROWS = 3
_ROW_SIZE = 5


@dataclass
class Frame:
    """The lines of a post around its story, in the order shown."""

    head: list[str] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)
    """The referee's notes that led to the story."""
    notes: list[str] = field(default_factory=list)
    standings: list[str] = field(default_factory=list)
    prompts: list[str] = field(default_factory=list)
    """Who is asked for what, and by when."""
    advice: list[str] = field(default_factory=list)
    """What helps the mover to decide. Their panel has it too, so it is the first to be left out."""
    footer: list[str] = field(default_factory=list)

    @property
    def room(self) -> int:
        """The lines left for the story."""
        return POST_LINES - len(self.head) - len(self.causes) - len(self._tail)

    def drop_small_print(self, wanted: int) -> None:
        """Free up to that many lines by leaving out the advice's closing small print."""
        while self.room < wanted and self.advice and self.advice[-1].startswith("-# "):
            self.advice.pop()

    def make_room(self, wanted: int) -> None:
        """Free that many lines, by running lines of one kind together and then by leaving out the advice."""
        for lines in (self.footer, self.causes, self.notes):
            self._run_together(lines, wanted)
        self.drop_small_print(wanted)
        if self.room < wanted:
            # Part of it could explain one choice and not the other.
            self.advice.clear()
        for lines in (self.prompts, self.head):
            self._run_together(lines, wanted)

    def around(self, story: Sequence[str]) -> str:
        """Return the post's text."""
        return text.fitted([*self.head, *self.causes], story, self._tail)

    def _run_together(self, lines: list[str], wanted: int) -> None:
        while self.room < wanted and len(lines) > 1:
            lines[-2:] = [f"{lines[-2]} {lines[-1].removeprefix('-# ')}"]

    @property
    def _tail(self) -> list[str]:
        return [*self.notes, *self.standings, *self.prompts, *self.advice, *self.footer]


def post_rows(own: Sequence[Control], shared: Sequence[Button]) -> list[Control]:
    """Return a decision's first row and its blue button, then the buttons that every game has.

    The blue button's neighbours come too if they fit. The decision's other controls are in the panel, and
    so is its first row if the shared buttons need two.
    """
    first, *rest = components.rows(own) or [[]]
    blue = [control for control in own if _is_blue(control)][:1]
    second = [*(button for button in blue if button not in first), *shared]
    if blue and rest and blue[0] in rest[0] and len(rest[0]) + len(shared) <= _ROW_SIZE:
        second = [*rest[0], *shared]
    if len(second) > _ROW_SIZE:
        flowing = [*blue, *shared][: POST_ROWS * _ROW_SIZE]
        return one_blue(row(flowing))
    return one_blue([*first, *row(second)])


def row(controls: Sequence[Control]) -> list[Control]:
    """Return buttons that start a new row and stay together."""
    return [replace(c, new_row=not n) if isinstance(c, Button) else c for n, c in enumerate(controls)]


def one_blue(controls: Sequence[Control]) -> list[Control]:
    """Return the controls with every blue button after the first turned grey."""
    first = next((control for control in controls if _is_blue(control)), None)
    return [grey(control) if control is not first else control for control in controls]


def suggesting(controls: Sequence[Control], target: Target) -> list[Control]:
    """Make the button for `target` the only blue one. A menu's line for it gets a button in front."""
    shown = [
        replace(control, style="primary")
        if isinstance(control, Button) and control.target == target
        else grey(control)
        for control in controls
    ]
    if any(map(_is_blue, shown)):
        return shown
    items = [item for menu in controls if isinstance(menu, Menu) for item in menu.items]
    return [*(Button(i.label, target, "primary", i.emoji) for i in items if i.target == target), *shown]


def grey(control: Control) -> Control:
    """Return the control, no longer blue."""
    return (
        replace(control, style="secondary") if isinstance(control, Button) and _is_blue(control) else control
    )


def _is_blue(control: Control) -> bool:
    return isinstance(control, Button) and control.style == "primary"
