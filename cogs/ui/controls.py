"""Messages with buttons and menus, described without Discord. `cogs.ui.components` draws them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from games.language import lazy, lazyc, tr
from games.model import Action

MENU_SIZE = 25

Style = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True)
class Page:
    """Opens `Presenter.page(name)` in the private panel. The empty name is the player's current controls."""

    name: str = ""


@dataclass(frozen=True)
class Form:
    """Asks `Presenter.question(name)` in a pop-up, and hands the answer to `Presenter.submit`."""

    name: str


@dataclass(frozen=True)
class Entry:
    """Hands `text` to `Presenter.submit` as if it had been typed into the form `name`. Good for plans."""

    name: str
    text: str = ""


@dataclass(frozen=True)
class Handler:
    """Runs the function registered under `name` with `cogs.interactions.handlers.handler`."""

    name: str
    argument: str = ""
    """The function's own arguments, joined by `/`."""


Target = Action | Page | Form | Entry | Handler
"""What a control does. It is written into the control's id, so it has 70 characters and lasts for ever."""


@dataclass(frozen=True)
class Button:
    label: str
    target: Target
    style: Style = "secondary"
    emoji: str | None = None
    disabled: bool = False
    new_row: bool = False


@dataclass(frozen=True)
class Item:
    """One line of a menu. Label and description are cut to 100 characters."""

    label: str
    target: Target
    description: str | None = None
    emoji: str | None = None
    selected: bool = False


@dataclass(frozen=True)
class Menu:
    """Takes a row. An empty one is left out; more than `MENU_SIZE` items is an error."""

    placeholder: str
    items: Sequence[Item]


@dataclass(frozen=True, kw_only=True)
class Picker(Menu):
    """A menu that Discord fills with a server's own. The handler reads `components.picked`."""

    items: Sequence[Item] = ()
    of: Literal["channels", "roles", "users"]
    target: Handler
    chosen: Sequence[int] = ()
    most: int = 1
    forums: bool = False
    """Forums are offered as well as text channels."""


Control = Button | Menu


def back_to(page: str) -> Button:
    return Button(lazyc("button: previous page", "Back"), Page(page), emoji="◀️")


BACK = back_to("")
MY_PANEL = Button(lazy("My panel"), Page(), "primary", "🎛️")


def rules_button(game_id: str) -> Button:
    return Button(tr("Rules"), Handler("rules", game_id), emoji="📖")


@dataclass(frozen=True)
class Picture:
    """`paint` runs in a worker process, so it is a `partial` of a function in `images`."""

    paint: Callable[[], bytes]
    alt: str
    filename: str = "board.png"


@dataclass
class Message:
    """Text, and up to five rows of controls. `cogs.messages.layout` has the limits for posts."""

    text: str = ""
    controls: list[Control] = field(default_factory=list)
    picture: Picture | None = None


@dataclass(frozen=True)
class Question:
    """One field of a pop-up. The label doubles as the title, and has 45 characters."""

    label: str
    hint: str = ""
    """Shown above the field; 100 characters."""
    placeholder: str = ""
    default: str = ""
    required: bool = True
    longest: int = 200
