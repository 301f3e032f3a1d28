"""The bot's own code fails, its stored data is damaged, or its disk fills."""

import re

import pytest

from bot.runtime.logs import RedactingFormatter
from fake_discord.server import SENDING
from games.registry import GAMES
from images.registry import PAINTERS


def broken(*_):
    raise ValueError("broken on purpose")


def error_id(content):
    return re.search(r"[Ee]rror ([0-9a-f]{8})", content)[1]


async def spoil(running_bot, sql):
    async with running_bot.service.db.transaction() as db:
        await db.execute_fetchall(sql)


async def test_a_painter_that_raises_gives_the_position_in_words(running_bot, group, monkeypatch, errors):
    def unreadable_font(*_):
        raise OSError("cannot open resource")

    monkeypatch.setattr(type(PAINTERS["aeropoly"]), "paint", unreadable_font)
    await running_bot.turn(group)
    await running_bot.delivered(group)
    (logged,) = errors.take()
    assert error_id(group.post.content) in logged
    assert "\n> " in group.post.content

    panel = await (await running_bot.mover(group)).press(group.post, "My panel").answer()
    page = await group.users[0].press(panel, "Look ahead").answer()
    assert error_id(page.content) in errors.take()[0]


async def test_a_post_that_cannot_be_written_still_says_whose_turn_it_is(
    running_bot, group, monkeypatch, errors
):
    with monkeypatch.context() as patch:
        patch.setattr(type(GAMES["aeropoly"]), "narrate", broken)
        await running_bot.turn(group)
        await running_bot.delivered(group)
    assert error_id(group.post.content) in errors.take()[0]
    assert group.post.pings == [(await running_bot.mover(group)).id]
    await group.play(moves=2)


@pytest.mark.parametrize(("refusals", "says"), [(1, "No picture"), (2, "could not be shown")])
async def test_a_post_that_discord_rejects_goes_in_a_plainer_form(
    server, running_bot, group, errors, refusals, says
):
    server.fail(SENDING, 400, refusals, code=50035)
    await running_bot.turn(group)
    await running_bot.delivered(group)
    assert says in group.post.content
    assert len(errors.take()) == refusals


async def test_a_post_rejected_in_every_form_gives_way_to_the_next(server, running_bot, group, errors):
    before = len(group.channel.posts)
    server.fail(SENDING, 400, 6, code=200000)
    await running_bot.turn(group)
    await running_bot.settle()
    assert server.count(SENDING, 400) == 3
    await running_bot.turn(group)
    await running_bot.delivered(group)
    (post,) = group.channel.posts[before:]
    assert post.files
    assert errors.take()


async def test_a_rule_that_raises_refuses_that_move_alone(running_bot, group, monkeypatch, errors):
    steps, mover = (await running_bot.session(group)).steps, await running_bot.mover(group)
    with monkeypatch.context() as patch:
        patch.setattr(type(GAMES["aeropoly"]), "asks", broken)
        said = await mover.ask(group.channel, "aeropoly roll")
    assert error_id(said) in errors.take()[0]
    assert (await running_bot.session(group)).steps == steps
    await group.play(moves=2)


async def test_one_unreadable_game_leaves_the_others_playing(server, running_bot, group, errors):
    sound = await running_bot.start_game(guild=group.home.guild)
    mover = await running_bot.mover(group)
    await spoil(running_bot, f"UPDATE games SET snapshot = 'cut short' WHERE id = {group.session_id}")
    assert error_id(await mover.ask(group.channel, "aeropoly roll")) in errors.take()[0]
    assert f"<#{sound.channel.id}>" in await mover.ask(sound.home, "game list")
    await sound.play(moves=2)
    mover.moderator = True
    assert "has ended" in await mover.ask(group.channel, "game end")
    await running_bot.delivered(group)
    assert "Game over" in group.post.content


async def test_an_unreadable_post_is_kept_and_gives_way_to_the_next(running_bot, group, errors):
    await spoil(
        running_bot,
        "INSERT INTO outbox (lane, game_id, created_at, post) VALUES (1, 1, 2e9, '{')",
    )
    await running_bot.turn(group)
    await running_bot.delivered(group)
    assert "could not be read" in group.channel.posts[-2].content
    assert group.post.files
    assert "unreadable" in errors.take()[0]
    kept = await running_bot.service.db.reader.execute_fetchall("SELECT post FROM outbox")
    assert [post for (post,) in kept] == ["{"]


async def test_a_logged_error_never_quotes_a_seed_or_a_position(running_bot, group, monkeypatch, errors):
    def indiscreet(self, state, seat, action, turn):
        raise KeyError(f"sealed 13579 in {state!r}")

    errors.setFormatter(RedactingFormatter(None))
    mover, seed = (
        await running_bot.mover(group),
        await running_bot.service.runner.ask(group.session_id, lambda s: s.secrets.seed),
    )
    with monkeypatch.context() as patch:
        patch.setattr(type(GAMES["aeropoly"]), "apply", indiscreet)
        await mover.ask(group.channel, "aeropoly roll")
    await spoil(
        running_bot,
        "UPDATE games SET snapshot = json_set(snapshot || '', '$.state.planes', 'bid 24680')",
    )
    await mover.ask(group.channel, "aeropoly roll")
    logged = "\n".join(errors.take())
    assert all(word in logged for word in ("KeyError", "indiscreet", "ValidationError"))
    assert not any(secret in logged for secret in ("24680", "Plane(", seed.hex(), repr(seed)))


async def test_the_clocks_stop_while_nothing_can_be_saved(running_bot, group, errors):
    async def set_read_only(value):
        await running_bot.service.db._writer.execute_fetchall(f"PRAGMA query_only={value}")

    mover, deadline = (
        await running_bot.mover(group),
        (await running_bot.session(group)).progress.clocks[0].deadline,
    )
    await set_read_only(True)
    assert "clocks are stopped" in await mover.ask(group.channel, "aeropoly roll")
    running_bot.skip(500)
    await set_read_only(False)
    await running_bot.start_game()
    await running_bot.stop()
    await running_bot.start()
    assert (await running_bot.session(group)).progress.clocks[0].deadline == pytest.approx(
        deadline + 500, abs=30
    )
    assert errors.take()
