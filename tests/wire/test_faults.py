"""The bot's own code fails, its stored data is damaged, or its disk fills."""

import re

import pytest

from bot.referee import deadlines
from bot.runtime.logs import Discreet
from games.registry import GAMES
from images.registry import PAINTERS
from tests.wire.server import SENDING


def broken(*_):
    raise ValueError("broken on purpose")


def error_id(content):
    return re.search(r"[Ee]rror ([0-9a-f]{8})", content)[1]


async def spoil(stage, sql):
    async with stage.service.db.transaction() as db:
        await db.execute_fetchall(sql)


async def test_a_painter_that_raises_gives_the_position_in_words(stage, party, monkeypatch, errors):
    def unreadable_font(*_):
        raise OSError("cannot open resource")

    monkeypatch.setattr(type(PAINTERS["aeropoly"]), "paint", unreadable_font)
    await stage.turn(party)
    await stage.delivered(party)
    (logged,) = errors.take()
    assert error_id(party.post.content) in logged
    assert "\n> " in party.post.content

    panel = await (await stage.mover(party)).press(party.post, "My panel").answer()
    page = await party.people[0].press(panel, "Look ahead").answer()
    assert error_id(page.content) in errors.take()[0]


async def test_a_post_that_cannot_be_written_still_says_whose_turn_it_is(stage, party, monkeypatch, errors):
    with monkeypatch.context() as patch:
        patch.setattr(type(GAMES["aeropoly"]), "narrate", broken)
        await stage.turn(party)
        await stage.delivered(party)
    assert error_id(party.post.content) in errors.take()[0]
    assert party.post.pings == [(await stage.mover(party)).id]
    await party.play(moves=2)


@pytest.mark.parametrize(("refusals", "says"), [(1, "No picture"), (2, "could not be shown")])
async def test_a_post_that_discord_rejects_goes_in_a_plainer_form(
    server, stage, party, errors, refusals, says
):
    server.fail(SENDING, 400, refusals, code=50035)
    await stage.turn(party)
    await stage.delivered(party)
    assert says in party.post.content
    assert len(errors.take()) == refusals


async def test_a_post_rejected_in_every_form_gives_way_to_the_next(server, stage, party, errors):
    before = len(party.table.posts)
    server.fail(SENDING, 400, 6, code=200000)
    await stage.turn(party)
    await stage.rest()
    assert server.count(SENDING, 400) == 3
    await stage.turn(party)
    await stage.delivered(party)
    (post,) = party.table.posts[before:]
    assert post.files
    assert errors.take()


async def test_a_rule_that_raises_refuses_that_move_alone(stage, party, monkeypatch, errors):
    steps, mover = (await stage.session(party)).steps, await stage.mover(party)
    with monkeypatch.context() as patch:
        patch.setattr(type(GAMES["aeropoly"]), "asks", broken)
        said = await mover.ask(party.table, "aeropoly roll")
    assert error_id(said) in errors.take()[0]
    assert (await stage.session(party)).steps == steps
    await party.play(moves=2)


async def test_one_unreadable_game_leaves_the_others_playing(server, stage, party, errors):
    sound = await stage.party(guild=party.home.guild)
    mover = await stage.mover(party)
    await spoil(stage, f"UPDATE games SET snapshot = 'cut short' WHERE id = {party.session_id}")
    assert error_id(await mover.ask(party.table, "aeropoly roll")) in errors.take()[0]
    assert f"<#{sound.table.id}>" in await mover.ask(sound.home, "game list")
    await sound.play(moves=2)
    mover.moderator = True
    assert "has ended" in await mover.ask(party.table, "game end")
    await stage.delivered(party)
    assert "Game over" in party.post.content


async def test_a_game_whose_settings_and_notes_are_unreadable_goes_on_unrated(stage, party):
    await spoil(stage, "UPDATE games SET config = '{', progress = '[]'")
    await spoil(stage, "UPDATE seats SET details = '7'")
    await spoil(stage, "UPDATE players SET preferences = '{'")
    assert "Posted" in await party.people[0].ask(party.table, "game board")
    await stage.service.runner.change(party.session_id, deadlines.tick)
    await party.play(moves=2)
    assert await stage.moves(party) == 2
    assert (await stage.session(party)).config.casual


async def test_an_unreadable_post_gives_way_to_the_next(stage, party):
    await spoil(
        stage,
        "INSERT INTO outbox (lane, game_id, created_at, post) VALUES (1, 1, 2e9, '{')",
    )
    await stage.turn(party)
    await stage.delivered(party)
    assert "could not be read" in party.table.posts[-2].content
    assert party.post.files


async def test_a_logged_error_never_quotes_a_seed_or_a_position(stage, party, monkeypatch, errors):
    def indiscreet(self, state, seat, action, turn):
        raise KeyError(f"sealed 13579 in {state!r}")

    errors.setFormatter(Discreet(None))
    mover, seed = (
        await stage.mover(party),
        await stage.service.runner.ask(party.session_id, lambda s: s.secrets.seed),
    )
    with monkeypatch.context() as patch:
        patch.setattr(type(GAMES["aeropoly"]), "apply", indiscreet)
        await mover.ask(party.table, "aeropoly roll")
    await spoil(
        stage,
        "UPDATE games SET snapshot = json_set(snapshot || '', '$.state.planes', 'bid 24680')",
    )
    await mover.ask(party.table, "aeropoly roll")
    logged = "\n".join(errors.take())
    assert all(word in logged for word in ("KeyError", "indiscreet", "ValidationError"))
    assert not any(secret in logged for secret in ("24680", "Plane(", seed.hex(), repr(seed)))


async def test_the_clocks_stop_while_nothing_can_be_saved(stage, party, errors):
    async def set_read_only(value):
        await stage.service.db._writer.execute_fetchall(f"PRAGMA query_only={value}")

    mover, deadline = await stage.mover(party), (await stage.session(party)).progress.clocks[0].deadline
    await set_read_only(True)
    assert "clocks are stopped" in await mover.ask(party.table, "aeropoly roll")
    stage.skip(3600)
    await set_read_only(False)
    await stage.party()
    await stage.stop()
    await stage.start()
    assert (await stage.session(party)).progress.clocks[0].deadline == pytest.approx(deadline + 3600, abs=30)
    assert errors.take()
