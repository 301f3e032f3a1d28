"""What a tournament's buttons do. Its commands call the same functions."""

from bot.model.tournaments import Tournament
from bot.service.tournaments import scoring
from cogs.commands.tournaments import export, pages, posts, sign_up, wording
from cogs.interactions import permissions, replies
from cogs.interactions.files import send_file
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui import text
from cogs.ui.controls import Button, Control, Handler, Message
from cogs.ui.links import link
from games.language import tr, trc, trn
from games.model import Refusal


async def load(interaction: Interaction, tournament_id: int) -> Tournament:
    return await interaction.client.service.tournaments.get(
        replies.place(interaction).server_id, tournament_id
    )


@handler("tournament_join")
async def join(interaction: Interaction, _: int, tournament_id: int) -> None:
    tournament = await load(interaction, tournament_id)
    await interaction.client.service.tournaments.join(tournament.id, replies.user(interaction))
    said = tr(
        "You are in **{tournament}**, which starts {when}.",
        tournament=wording.name(tournament),
        when=text.timestamp(tournament.starts_at),
    )
    if tournament.status == "running":
        said = tr("You will join this league's bottom division when its next season starts.")
    await replies.show(interaction, Message(f"{said} " + tr("I will ping you when your table opens.")))


@handler("tournament_leave")
async def leave(interaction: Interaction, _: int, tournament_id: int, sure: bool = False) -> None:
    tournament = await load(interaction, tournament_id)
    name, number = wording.name(tournament), tournament.number_of(interaction.user.id)
    playing = number is not None and tournament.entrants[number].seed and not tournament.entrants[number].left
    if tournament.status == "running" and playing and not sure:
        question = tr(
            "Leave **{tournament}**? You forfeit any game in play, and cannot come back.", tournament=name
        )
        button = Button(
            tr("Leave and forfeit"), Handler("tournament_leave", f"{tournament.id}/true"), "danger"
        )
        await replies.show(interaction, Message(question, [button]))
        return
    await interaction.client.service.tournaments.leave(tournament.id, replies.user(interaction))
    await replies.show(interaction, Message(tr("You have left **{tournament}**.", tournament=name)))


@handler("tournament_start")
async def start(interaction: Interaction, _: int, tournament_id: int, sure: bool = False) -> None:
    await permissions.require_organiser(interaction)
    tournament = await load(interaction, tournament_id)
    name = wording.name(tournament)
    if tournament.status == "signup" and not sure:
        question = tr(
            "Start **{tournament}** now? Sign-up closes, and every date comes forward.", tournament=name
        )
        button = Button(
            trc("button: start the game", "Start"),
            Handler("tournament_start", f"{tournament.id}/true"),
            "primary",
        )
        await replies.show(interaction, Message(question, [button]))
        return
    await interaction.client.service.tournaments.start(tournament.id)
    await replies.show(interaction, Message(tr("**{tournament}** is starting.", tournament=name)))


@handler("tournament_cancel")
async def cancel(interaction: Interaction, _: int, tournament_id: int, sure: bool = False) -> None:
    await permissions.require_organiser(interaction)
    tournament = await load(interaction, tournament_id)
    name = wording.name(tournament)
    if tournament.status == "running" and not sure:
        question = tr(
            "Cancel **{tournament}**? The games in play end with no result. This cannot be undone.",
            tournament=name,
        )
        button = Button(tr("Cancel it"), Handler("tournament_cancel", f"{tournament.id}/true"), "danger")
        await replies.show(interaction, Message(question, [button]))
        return
    await interaction.client.service.tournaments.cancel(tournament.id, replies.user(interaction))
    await replies.show(interaction, Message(tr("**{tournament}** is cancelled.", tournament=name)))


@handler("tournament_standings")
async def standings(interaction: Interaction, _: int, tournament_id: int, page: int | None = None) -> None:
    """Show a page, by default the reader's own. Before the start, show the terms instead."""
    tournament = await load(interaction, tournament_id)
    if not tournament.round:
        await replies.show(interaction, sign_up.message(tournament))
        return
    own = tournament.number_of(interaction.user.id)
    found = pages.of(tournament, own)
    if page is None:
        page = next((number for number, shown in enumerate(found) if own in shown.entrants), 0)
    page = min(max(page, 0), len(found) - 1)
    lines = [f"## 🏆 {wording.name(tournament)} · {wording.stage(tournament)}", _progress(tournament)]
    lines += await _own_lines(interaction, tournament, own)
    controls: list[Control] = []
    if len(found) > 1:
        lines.append("-# " + tr("Page {page} of {pages}", page=page + 1, pages=len(found)))
        for label, to in (
            (trc("button: previous page", "Back"), page - 1),
            (trc("button: next page", "Next"), page + 1),
        ):
            target = Handler("tournament_standings", f"{tournament.id}/{to}")
            controls.append(Button(label, target, disabled=to not in range(len(found))))
    controls.append(posts.export_button(tournament))
    await replies.show(interaction, Message(text.lines(*lines), controls, found[page].picture))


@handler("tournament_export")
async def send_results(interaction: Interaction, _: int, tournament_id: int) -> None:
    tournament = await load(interaction, tournament_id)
    if not tournament.round:
        raise Refusal(tr("That tournament has not started, so it has no results."))
    about = tr("These are the results of **{tournament}**.", tournament=wording.name(tournament))
    await send_file(
        interaction, about, f"holdshort-tournament-{tournament.id}.csv", export.results(tournament)
    )


def _progress(tournament: Tournament) -> str:
    if tournament.status != "running":
        return wording.winners(tournament)
    left = sum(not table.settled for table in tournament.tables_in(tournament.round))
    return trn(
        "Still in play: {count} table, until {when}.",
        "Still in play: {count} tables, until {when}.",
        left,
        when=text.timestamp(tournament.round_ends_at, "f"),
    )


async def _own_lines(interaction: Interaction, tournament: Tournament, own: int | None) -> list[str]:
    """Give the reader's place, and links to the games that they have in play."""
    row = next((row for rows in scoring.standings(tournament) for row in rows if row.entrant == own), None)
    if row is None:
        return []
    lines = []
    if tournament.format != "knockout" and any(table.settled for table in row.tables):
        lines.append(
            trn(
                "Your place: {place}, with {count} point.",
                "Your place: {place}, with {count} points.",
                row.points,
                place=text.place(row.place),
            )
        )
    for table in row.tables if tournament.is_open else ():
        if table.session_id and not table.settled:
            lines.append(f"▶️ {link(await interaction.client.service.sessions.get(table.session_id))}")
    return lines
