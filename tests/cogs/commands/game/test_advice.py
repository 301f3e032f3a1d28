"""Aces at the table, `/game hint` and `/game review`."""

import asyncio
from random import Random

import pytest

from bot.model.actors import User
from bot.model.rounds import RoundTerms
from bot.runtime.workers import WorkerFailed
from bot.service.coaching.advice import Advice
from cogs.games.aeropoly.advisor import AeropolyAdvisor
from cogs.games.airport.advisor import AirportAdvisor
from cogs.games.hubs.advisor import HubsAdvisor
from cogs.games.jumbojet.advisor import JumboAdvisor
from games import jobs
from games.airport import actions as airport
from games.autoplay import fly
from games.chance import derive_seed
from games.hints import Reason
from games.offers import MakeOffer
from games.registry import GAMES
from games.review import Review, Slip, Swing
from games.table import Table
from tests.cogs.simulator import offered, press, reply

ADVISORS = {
    "airport": AirportAdvisor(),
    "aeropoly": AeropolyAdvisor(),
    "jumbojet": JumboAdvisor(),
    "hubs": HubsAdvisor(),
}


async def against_aces(sim, game="airport", aces=1, **options):
    lobby = await sim.lobby(game, 1, thread=False, **options)
    await sim.ada.slash(sim.channel, "game pilot", kind="ace")
    for _ in range(aces - 1):
        await sim.ada.click(lobby, label="Add ace")
    await sim.begin(lobby)


async def place(sim):
    """Place Ada's jet without waiting for what follows."""
    table = await sim.peek()
    action = table.choices(table.blocking(0))[0]
    return await sim.service.sessions.act(sim.session_id, User(sim.ada.id, "Ada"), action)


def stall(sim, monkeypatch):
    """Make the workers wait for the event that is returned."""
    go, run = asyncio.Event(), sim.service.workers.run

    async def later(*arguments):
        await go.wait()
        return await run(*arguments)

    monkeypatch.setattr(sim.service.workers, "run", later)
    return go


async def ask(sim, command, person=None, **options):
    return reply(await (person or sim.ada).slash(sim.table, f"game {command}", **options))


async def test_a_move_is_stored_before_the_aces_think_and_their_turns_make_one_post(sim, monkeypatch):
    await against_aces(sim, aces=2)
    assert [seat.name.split()[0] for seat in (await sim.session()).seats] == ["Ada", "Ace", "Ace"]
    go, turn, posts = stall(sim, monkeypatch), (await sim.peek()).state.turn, len(sim.posts())
    assert (await place(sim)).posted
    assert (await sim.peek()).state.turn == turn + 1
    go.set()
    await sim.settle()
    assert (await sim.peek()).state.turn == turn + 3
    assert len(sim.posts()) == posts + 1
    assert await sim.mover() is sim.ada


async def test_an_answer_for_an_earlier_position_is_dropped(sim, monkeypatch):
    await against_aces(sim)
    asked, run = [], sim.service.workers.run

    def enrich(change):
        change.table.state.airlines[1].cash += 1_000

    async def overtaken(seconds, job, question):
        asked.append(question)
        if len(asked) == 1:
            await sim.service.runner.change(sim.session_id, enrich)
            return airport.PlaceJet(route="SEA-SFO")
        return await run(seconds, job, question)

    monkeypatch.setattr(sim.service.workers, "run", overtaken)
    await place(sim)
    await sim.settle()
    assert len(asked) == 2
    assert (await sim.peek()).state.jet_move.route == jobs.choose(asked[1]).route != "SEA-SFO"


async def test_the_captain_moves_when_a_worker_fails(sim, monkeypatch):
    async def dead(*arguments):
        raise WorkerFailed("a worker process died")

    monkeypatch.setattr(sim.service.workers, "run", dead)
    await against_aces(sim)
    turn = (await sim.peek()).state.turn
    await place(sim)
    await sim.settle()
    assert (await sim.peek()).state.turn == turn + 2
    assert "Please ask again" in (await ask(sim, "hint")).content


async def test_an_ace_that_was_thinking_answers_after_a_restart(sim, monkeypatch):
    await against_aces(sim)
    stall(sim, monkeypatch)
    turn = (await place(sim)).position.state.turn
    await sim.restart()
    await sim.settle()
    assert (await sim.peek()).state.turn == turn + 1
    assert await sim.mover() is sim.ada


async def test_an_aces_answer_to_an_offer_is_posted(sim):
    await against_aces(sim, "jumbojet")

    def own_perth(state):
        state.airlines[0].rights["PER"] = "PER"

    await sim.rig(own_perth)
    offer = MakeOffer(to=1, give="PER", price=0)
    await sim.service.sessions.act(sim.session_id, User(sim.ada.id, "Ada"), offer)
    await sim.settle()
    assert "accepted the offer" in sim.post.content


async def test_an_ace_plays_its_whole_deal_in_a_match(sim):
    await against_aces(sim, "hubs")
    assert [deal.status for deal in (await sim.peek()).state.deals] == ["playing", "finished"]
    assert "sets no record" in (await ask(sim, "hint")).content
    assert (await sim.peek()).state.deal(0).hinted


async def test_a_hint_names_the_choice_with_its_figures_and_plays_nothing(sim):
    await sim.start("airport", 2, casual=True)
    mover, before = await sim.mover(), (await sim.peek()).dump()
    panel = reply(await press(mover, sim.post, "My panel"))
    hint = reply(await press(mover, panel, "Hint")).content
    assert hint == (await ask(sim, "hint", mover)).content
    assert "The ace's choice: **Place a jet on" in hint
    assert "chance of winning" in hint
    assert (await sim.peek()).dump() == before
    assert "nothing to decide" in (await ask(sim, "hint", sim.ben if mover is sim.ada else sim.ada)).content
    assert "not playing" in (await ask(sim, "hint", sim.cy)).content


async def test_there_is_no_hint_in_a_rated_game_or_a_daily_deal(sim):
    await sim.start("aeropoly", 2, pilots=1)
    assert "only for casual games" in (await ask(sim, "hint", await sim.mover())).content
    await sim.cy.slash(sim.channel, "hubs daily")
    assert "only for casual games" in (await ask(sim, "hint", sim.cy)).content
    await sim.cy.slash(sim.channel, "hubs play")
    assert "a hub." in (await ask(sim, "hint", sim.cy)).content


async def test_there_is_no_hint_in_a_tournament_even_under_casual_rules(sim, unpainted):
    await sim.start("airport", 2, casual=True)
    end = sim.service.now() + 86_400

    def enter(change):
        change.progress.tournament = RoundTerms(
            tournament_id=1,
            name="Cup",
            round=1,
            table=1,
            length=86_400,
            ends_at=end,
            credited=0,
            announced_end=end,
            time_left=[86_400, 86_400],
            counted_to=end - 86_400,
        )

    await sim.service.runner.change(sim.session_id, enter)
    assert "no hints in a tournament" in (await ask(sim, "hint", await sim.mover())).content


async def test_a_review_opens_from_game_over_and_leads_into_the_replay(sim):
    await sim.start("aeropoly", 2)
    assert "still running" in (await ask(sim, "review", number=str(sim.session_id))).content
    await sim.finish()
    review = reply(await sim.ada.click(sim.post, label="Review"))
    assert "Your chance of winning went from" in review.content
    assert [file.filename for file in review.attachments] == ["review.png"]
    onlookers = await ask(sim, "review", sim.cy)
    assert "Turning points" in onlookers.content
    assert "Your" not in onlookers.content
    label, _, open_turn = next(found for found in offered(review) if found[0].startswith("Turn"))
    assert f"{label.lower()} of" in reply(await open_turn(sim.ada)).content


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_choice_and_every_figure_has_a_sentence(game):
    advisor, rng, names = ADVISORS[game.id], Random(1), ["Ada", "Ben"]
    for figure in game.evaluation.figures:
        assert advisor.explain(Reason(figure.id, 2_000, 1_000)).endswith(".")
    for rules in ("standard", "printed"):
        setup = game.setup(2, house_rules=game.house_rules.parse(rules).changes)
        table, _ = Table.start(game, setup, derive_seed("words"))
        while not table.state.over and table.state.turn < 80:
            decision = table.decisions[0]
            for action in table.choices(decision):
                assert advisor.instruct(table.view(decision.seat), decision.seat, action, names).endswith(".")
            table.apply(decision.seat, fly(table, decision, "captain", rng))


async def test_a_review_tells_a_player_who_resigned_that_their_chances_did_not_count(sim):
    await sim.start("aeropoly", 2)
    await sim.resign(sim.ada)
    await sim.finish()
    assert "so you rank last" in (await ask(sim, "review")).content
    assert "rank last" not in (await ask(sim, "review", sim.people[1])).content


async def test_a_review_has_one_button_for_each_turn_that_it_names(sim, monkeypatch):
    async def review(_, replay, __):
        slip = Slip(2, replay.state(1), (), (), 0.1)
        return Review([[0.5] * 4] * 2, [Swing(2, 0, 0.5, 0.4), Swing(3, 0, 0.4, 0.6)], [slip, slip], 0, 0, 0)

    monkeypatch.setattr(Advice, "review", review)
    await sim.start("airport", rounds="3")
    await sim.finish()
    turns = [label for label, *_ in offered(await ask(sim, "review")) if label.startswith("Turn")]
    assert len(turns) == len(set(turns)) == 2
