"""The text and controls of a hint and of a review."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bot.service.history.replays import Replay
from cogs.messages.presenter import PRESENTERS
from cogs.ui import links, pictures, text
from cogs.ui.controls import Button, Control, Handler, Message, Page, Picture
from cogs.ui.seat_view import SeatView
from games.contract import Game
from games.evaluation import Option
from games.formatting import format_fraction, format_percent
from games.hints import Hint
from games.language import tr
from games.model import Action, Names, Seat
from games.offers import AcceptOffer, DeclineOffer
from games.review import Review, Slip, Swing
from images import charts

STORY_SIZE = 140


def hint(seat_view: SeatView[Any], view: Any, found: Hint) -> Message:
    """Return a hint about the position `view`."""
    game, presenter = seat_view.game, PRESENTERS[seat_view.game.id]
    steps = partial(_steps, game, view, seat_view.seat, seat_view.names)
    # Translators: the ace is the strongest computer player. {steps} is whole sentences.
    lines = ["💡 " + tr("The ace's choice: **{steps}**", steps=steps(found.best.option))]
    if reason := found.reason:
        lines.append(presenter.advisor.explain(reason))
    chance = format_percent(found.best.chance, digits=1)
    if other := found.other:
        lines += [
            tr("Your chance of winning is then **{chance}**.", chance=chance),
            "-# "
            + tr(
                "The alternative gives {chance}: {steps}",
                chance=format_percent(other.chance, digits=1),
                steps=steps(other.option),
            ),
        ]
    else:
        lines.append(
            tr("Nothing else is worth weighing here. Your chance of winning is **{chance}**.", chance=chance)
        )
    if game.hint_taken:
        lines.append("-# " + tr("A hinted game sets no record."))
    return Message(text.fitted([], lines, []), [Button(tr("My panel"), Page(), "primary", "🎛️")])


def review(replay: Replay, found: Review, extra: Message) -> Message:
    """Return a review. `extra` is what the game's own coach adds."""
    session, game, seat = replay.view.session, replay.view.game, replay.view.seat
    names = text.names(session)
    lines = ["## 🔎 " + links.numbered(game.title, session.id), extra.text]
    if seat is not None:
        if session.seats[seat].left or session.seats[seat].covered:
            lines.append(tr("You did not stay to the end, so you rank last whatever these chances say."))
        lines += [*_luck_and_choice(game, found, seat), *_slips(replay, found, seat, names)]
    # A replay of a match follows one seat, so only that seat's turns can be opened.
    swings = [swing for swing in found.swings if replay.viewer in (None, swing.seat)]
    if swings:
        lines += ["### " + tr("Turning points"), *(_swing(replay, swing, names) for swing in swings)]
    controls: list[Control] = [
        *_replay_buttons(replay, found.slips, swings),
        Button(tr("Replay"), Handler("replay"), emoji="🎞️", new_row=True),
        *extra.controls,
    ]
    return Message(
        text.fitted([], text.lines(*lines).splitlines(), []), controls, _chart(replay, found, swings)
    )


def _steps(
    game: Game[Any], view: Any, seat: Seat, names: Names, option: Option, most: int = text.MESSAGE_SIZE
) -> str:
    """Return one sentence for each action, or as many whole ones as fit in `most` characters."""

    def sentence(action: Action) -> str:
        if isinstance(action, AcceptOffer | DeclineOffer):
            return tr("Accept the offer.") if isinstance(action, AcceptOffer) else tr("Decline the offer.")
        return PRESENTERS[game.id].advisor.instruct(view, seat, action, plain)

    plain = [name.removeprefix("**").removesuffix("**") for name in names]
    told = [str(sentence(action)) for action in option]
    while len(told) > 1 and text.size(" ".join(told)) > most:
        told.pop()
    return " ".join(told if len(told) == len(option) else [*told, "…"])


def _luck_and_choice(game: Game[Any], found: Review, seat: Seat) -> list[str]:
    start, end = (round(100 * found.chances[seat][at]) for at in (0, -1))
    own, rivals = round(100 * found.own_choices), round(100 * found.rivals_choices)
    lines = [
        "### " + tr("Luck and choice"),
        tr(
            "Your chance of winning went from {start} to {end}. In percentage points:",
            start=format_percent(start / 100),
            end=format_percent(end / 100),
        ),
        "- 🎲 " + tr("Dice and cards: **{points}**", points=text.signed(end - start - own - rivals)),
        "- 🧭 " + tr("Your choices, beside the ace's: **{points}**", points=text.signed(own)),
    ]
    if game.evaluation.rivalry:
        lines.append("- 🎁 " + tr("Your rivals' choices: **{points}**", points=text.signed(rivals)))
    return lines


def _slips(replay: Replay, found: Review, seat: Seat, names: Names) -> list[str]:
    if not found.slips:
        return ["✅ " + tr("No decision of yours cost as much as half a point of that chance.")]
    lines = ["### " + tr("Your costliest decisions")]
    for slip in found.slips:
        played, better = (
            _steps(replay.view.game, slip.view, seat, names, steps, STORY_SIZE)
            for steps in (slip.played, slip.better)
        )
        lines += [
            "⚠️ "
            + tr(
                "**Turn {turn}** lowered your chance by {points} points.",
                turn=replay.played(slip.turn),
                points=format_fraction(100 * slip.cost),
            ),
            "-# " + tr("You: {steps}", steps=played),
            "-# " + tr("The ace: {steps}", steps=better),
        ]
    return lines


def _swing(replay: Replay, swing: Swing, names: Names) -> str:
    before, after = format_percent(swing.before), format_percent(swing.after)
    line = "📈 " + tr(
        "**Turn {turn}**: {player} went from {before} to {after}.",
        turn=replay.played(swing.turn),
        player=names[swing.seat],
        before=before,
        after=after,
    )
    turn = min(swing.turn, len(replay.turns) - 1)
    game, events, state = replay.view.game, replay.events(turn), replay.state(turn)
    told = game.highlights(events, state, names)
    story = [max(told, key=lambda found: found.weight).text] if told else game.narrate(events, state, names)
    return f"{line}\n-# {story[-1]}" if story and len(story[-1]) <= STORY_SIZE else line


def _replay_buttons(replay: Replay, slips: Sequence[Slip], swings: Sequence[Swing]) -> list[Button]:
    """Return a row for the slips and one for the swings, with one button for each turn that they name."""
    buttons: dict[int, Button] = {}
    for emoji, moments in (("⚠️", slips), ("📈", swings)):
        row_start = len(buttons)
        for moment in moments:
            if (turn := replay.played(moment.turn)) not in buttons:
                label, target = tr("Turn {turn}", turn=turn), Handler("replay", str(moment.turn))
                buttons[turn] = Button(label, target, emoji=emoji, new_row=len(buttons) == row_start)
    return list(buttons.values())


def _chart(replay: Replay, found: Review, swings: Sequence[Swing]) -> Picture:
    session, labels = replay.view.session, text.labels(replay.view.session)
    scene = pictures.scene(session, replay.view.position)
    told = [
        tr(
            "{player} began at {start}, peaked at {peak} and ended at {end}.",
            player=label,
            start=format_percent(line[0]),
            peak=format_percent(max(line)),
            end=format_percent(line[-1]),
        )
        for label, line in zip(labels, found.chances, strict=True)
    ]
    turns = [replay.played(board) for board in range(max(map(len, found.chances)))]
    marks = [(swing.turn, swing.seat) for swing in swings]
    return Picture(
        partial(charts.chances, replay.view.game, scene, turns, found.chances, marks),
        " ".join([tr("Each player's chance of winning, turn by turn."), *told]),
        "review.png",
    )
