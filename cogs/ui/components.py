"""Turns controls into Discord components, and their ids back into what they do.

An id is `hs:GAME:DECISION:ACTS:CODE`. It holds all that is needed, so a control outlives any restart.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import discord
from discord import ui
from pydantic import ValidationError

from bot.model.actors import Ticket
from cogs.ui import text
from cogs.ui.controls import (
    MENU_SIZE,
    Button,
    Control,
    Entry,
    Form,
    Handler,
    Menu,
    Page,
    Picker,
    Question,
    Target,
)
from cogs.ui.errors import Retired
from cogs.ui.seat_view import SeatView
from games import offers
from games.contract import Game
from games.model import Action

PATTERN = re.compile(r"hs:(?P<game>\d+):(?P<decision>\d*):(?P<acts>\d*):(?P<code>.+)", re.DOTALL)
ID_SIZE = 100
_ANSWERS = (offers.AcceptOffer, offers.DeclineOffer, offers.WithdrawOffer)


class Pressed(NamedTuple):
    session_id: int
    ticket: Ticket
    code: str


def parse(custom_id: str) -> Pressed | None:
    found = PATTERN.fullmatch(custom_id)
    if found is None:
        return None
    decision, acts = (int(found[part]) if found[part] else None for part in ("decision", "acts"))
    return Pressed(int(found["game"]), Ticket(decision, acts), found["code"])


def encode(target: Target) -> str:
    match target:
        case Page(name):
            return f"p{name}"
        case Form(name):
            return f"f{name}"
        case Entry(name, typed):
            return f"e{name}={typed}"
        case Handler(name, argument):
            return f"c{name}={argument}"
    return f"a{target.model_dump_json(exclude_none=True)}"


def decode(code: str, game: Game[Any] | None = None) -> Target:
    """Return the target that a code stands for. `game` is needed only for an action."""
    name, _, rest = code[1:].partition("=")
    match code[0]:
        case "p":
            return Page(code[1:])
        case "f":
            return Form(code[1:])
        case "e":
            return Entry(name, rest)
        case "c":
            return Handler(name, rest)
    try:
        if game:
            return game.action_codec.validate_json(code[1:])
    except ValidationError:
        pass
    raise Retired


def ticket_for(target: Target, seat_view: SeatView[Any] | None) -> Ticket:
    """Tie an answer to its decision, and an action that could be repeated to the moment as well."""
    if seat_view is None or isinstance(target, (Page, Form, Handler, *_ANSWERS)):
        return Ticket()
    if isinstance(target, Action):
        decision = next((d.id for d in seat_view.own if target.is_for(d)), None)
        return Ticket(decision, None if decision and target.closes else seat_view.acts)
    return Ticket(seat_view.decision.id if seat_view.public else None, seat_view.acts)


def draw(controls: Sequence[Control], session_id: int = 0, seat_view: SeatView[Any] | None = None) -> ui.View:
    view = ui.View(timeout=None)
    seen = set()
    for row, line in enumerate(rows(controls)):
        for control in line:
            if isinstance(control, Picker):
                view.add_item(_picker(control, session_id, row))
                continue
            if isinstance(control, Menu):
                view.add_item(_select(control, session_id, seat_view, row))
                continue
            custom_id = _id(session_id, ticket_for(control.target, seat_view), encode(control.target))
            if custom_id not in seen:
                seen.add(custom_id)
                view.add_item(_button(control, custom_id, row))
    # A stopped view is not kept in memory; presses arrive through the dynamic items.
    view.stop()
    return view


def rows(controls: Iterable[Control]) -> list[list[Control]]:
    laid: list[list[Control]] = []
    for control in controls:
        if isinstance(control, Menu):
            if control.items or isinstance(control, Picker):
                laid.append([control])
        elif control.new_row or not laid or len(laid[-1]) == 5 or isinstance(laid[-1][0], Menu):
            laid.append([control])
        else:
            laid[-1].append(control)
    return laid


def modal(
    title: str,
    questions: Mapping[str, Question],
    target: Form | Handler,
    session_id: int = 0,
    ticket: Ticket = Ticket(),
) -> ui.Modal:
    """Return a pop-up whose answers, by key, go to `target`."""
    popup = ui.Modal(title=text.clip(title, 45), custom_id=_id(session_id, ticket, encode(target)))
    for key, question in questions.items():
        field: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=key,
            placeholder=text.clip(question.placeholder, 100) or None,
            default=question.default or None,
            required=question.required,
            max_length=question.longest,
        )
        hint = text.clip(question.hint, 100) or None
        popup.add_item(ui.Label(text=text.clip(question.label, 45), description=hint, component=field))
    popup.stop()
    return popup


def answers(interaction: discord.Interaction[Any]) -> dict[str, str]:
    """Return what was typed into a pop-up, by key."""
    data: Any = interaction.data
    fields = [field for row in data["components"] for field in row.get("components") or [row["component"]]]
    return {field["custom_id"]: field.get("value") or "" for field in fields}


def picked(interaction: discord.Interaction[Any]) -> list[int]:
    """Return the ids that are now chosen in a `Picker`."""
    data: Any = interaction.data
    return [int(value) for value in data.get("values", ())]


def _id(session_id: int, ticket: Ticket, code: str) -> str:
    decision, acts = ("" if part is None else part for part in ticket)
    custom_id = f"hs:{session_id}:{decision}:{acts}:{code}"
    if len(custom_id) > ID_SIZE:
        raise ValueError(f"a control's id is too long: {custom_id}")
    return custom_id


def _button(button: Button, custom_id: str, row: int) -> ui.Button[ui.View]:
    return ui.Button(
        label=text.clip(button.label, 80),
        style=discord.ButtonStyle[button.style],
        emoji=button.emoji,
        disabled=button.disabled,
        custom_id=custom_id,
        row=row,
    )


def _picker(picker: Picker, session_id: int, row: int) -> ui.Item[ui.View]:
    common: dict[str, Any] = {
        "custom_id": _id(session_id, Ticket(), encode(picker.target)),
        "placeholder": text.clip(picker.placeholder, 150),
        "min_values": 0,
        "max_values": picker.most,
        "default_values": [discord.Object(id_) for id_ in picker.chosen],
        "row": row,
    }
    if picker.of == "channels":
        forums = [discord.ChannelType.forum] if picker.forums else []
        return ui.ChannelSelect(channel_types=[discord.ChannelType.text, *forums], **common)
    return ui.RoleSelect(**common) if picker.of == "roles" else ui.UserSelect(**common)


def _select(menu: Menu, session_id: int, seat_view: SeatView[Any] | None, row: int) -> ui.Select[ui.View]:
    if len(menu.items) > MENU_SIZE:
        raise ValueError(f"the menu {menu.placeholder!r} has {len(menu.items)} items")
    # Each line is a whole id, so each has the ticket that suits it.
    options = [
        discord.SelectOption(
            label=text.clip(item.label, 100),
            value=_id(session_id, ticket_for(item.target, seat_view), encode(item.target)),
            description=item.description and text.clip(item.description, 100),
            emoji=item.emoji,
            default=item.selected,
        )
        for item in menu.items
    ]
    # Discord refuses a message in which two lines of a menu share a value.
    options = list({option.value: option for option in options}.values())
    custom_id = _id(session_id, Ticket(), f"m{row}")
    return ui.Select(
        custom_id=custom_id, placeholder=text.clip(menu.placeholder, 150), options=options, row=row
    )
