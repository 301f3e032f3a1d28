"""The post that ends a game."""

from functools import partial

from bot.model.ratings import Outcome
from bot.referee.view import Position, SessionView
from cogs.ui import pictures, text
from cogs.ui.controls import Button, Handler, Message, Picture
from games.formatting import listed
from games.language import lazy, tr, trc, trn
from games.model import Standing
from images import charts

_PLACES_APART = 3
"""At a large table, the places after these share a line."""
_ABSENCES = {
    "resigned": lazy("resigned"),
    "removed": lazy("removed"),
    "gone": lazy("left the server"),
    "banned": lazy("banned"),
}


def voided() -> str:
    """Return what replaces the post of a game that has been voided."""
    return (
        "## 🚫 "
        + tr("Game over: void")
        + "\n"
        + tr("This game has been struck out. It has no winner, and is not rated.")
    )


def message(view: SessionView, outcome: Outcome, position: Position | None) -> Message:
    session, ranks = view.session, view.session.progress.ranks
    buttons = [Button(tr("Rematch"), Handler("rematch"), "success", "🔁")]
    fair = "-# " + tr(
        "Game {number}. Fair play: the seed was `{seed}`.", number=session.id, seed=(view.seed or b"").hex()
    )
    if position:
        buttons.append(Button(tr("Replay"), Handler("replay"), emoji="🎞️"))
        buttons.append(Button(trc("button: analyse the game", "Review"), Handler("review"), emoji="🔎"))
    if ranks is None or position is None:
        return Message(
            "## 🏁 "
            + tr("Game over")
            + "\n"
            + tr("It ended early, so it has no result and is not rated.")
            + f"\n{fair}",
            [*buttons],
        )
    names, standings = text.names(session), view.game.standings(position.state)
    winners = [name for name, rank in zip(names, ranks, strict=True) if rank == 1]
    if len(winners) < 4:
        verdict = trn(
            "Game over: {winners} wins",
            "Game over: {winners} share the win",
            len(winners),
            winners=listed(winners),
        )
    else:
        verdict = trn(
            "Game over: {count} player wins", "Game over: {count} players share the win", len(winners)
        )
    lines = [f"## 🏁 {verdict}"]
    if session.ending not in ("played", "claimed"):
        lines.append(tr("It ended early, but a resignation always counts. Those who stayed are level."))
    elif session.finished_by_captains:
        lines.append(tr("The round ended, so the captains played out what was left."))
    figures = [_figure(view, seat, standing) for seat, standing in enumerate(standings)]
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    places = []
    for seat in order:
        line = f"{text.place(ranks[seat])} {text.badge(session, seat)} {names[seat]} · {figures[seat]}"
        if seat in outcome.ratings:
            before, after = outcome.ratings[seat]
            line += " · " + tr("rating {rating}", rating=after) + f" ({text.signed(after - before)})"
        places.append(line)
    lines += (
        places
        if len(places) <= _PLACES_APART + 1
        else [*places[:_PLACES_APART], "; ".join(places[_PLACES_APART:])]
    )
    if not outcome.ratings:
        why = (
            tr("Casual, so not rated.")
            if session.config.casual
            else tr("Only games between people are rated.")
        )
        fair = f"-# {why} {fair.removeprefix('-# ')}"
    picture = None
    if outcome.race:
        labels = text.labels(session)
        alt = (
            tr("Each player's score, turn by turn.")
            + " "
            + " ".join(f"{labels[s]}: {figures[s]}." for s in order)
        )
        picture = Picture(
            partial(charts.race, view.game, pictures.scene(session, position), outcome.race, figures),
            alt,
            "race.png",
        )
    return Message("\n".join([*lines, fair]), [*buttons], picture)


def _figure(view: SessionView, seat: int, standing: Standing) -> str:
    record, terms = view.session.seats[seat], view.session.tournament
    if terms and seat in terms.flown and not record.left and not record.covered:
        return tr("{score}, out of time", score=standing.text)
    if record.left:
        return str(_ABSENCES[record.left])
    return tr("never came back") if record.covered else str(standing.text)
