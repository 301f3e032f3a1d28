import hashlib
import io
import json
import re

import pytest
from PIL import Image

from bot.model.actors import User
from games import record
from games.registry import GAMES
from images import animation
from tests.cogs.simulator import press, reply

SHORT = {
    "airport": {"rounds": "3"},
    "aeropoly": {"length": "quick"},
    "jumbojet": {"length": "quick"},
    "hubs": {},
}


async def exported(sim, **options):
    return record.read(await sim.download(reply(await sim.ada.slash(sim.table, "game export", **options))))


@pytest.mark.parametrize("game", GAMES)
async def test_the_first_post_commits_to_the_seed_that_the_last_reveals_and_the_export_checks(sim, game):
    await sim.start(game, 2, **SHORT[game])
    posted = re.search(r"`([0-9a-f]{64})`", "".join(post.content for post in sim.posts()))[1]
    assert "still running" in reply(await sim.ada.slash(sim.table, "game export")).content
    assert "still running" in reply(await sim.ada.slash(sim.table, "game replay")).content
    said_while_running = sim.env.transcript() + str([request.json for request in sim.env.http_requests])
    ranks = (await sim.finish()).progress.ranks
    seed = re.search(r"seed was `([0-9a-f]{32})`", sim.post.content)[1]
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == posted
    assert seed not in said_while_running
    file = await exported(sim)
    assert record.verify(file, posted).not_replayed is None
    assert [(seat.name, seat.rank) for seat in file.seats] == list(zip(("Ada", "Ben"), ranks, strict=True))
    assert str(sim.ada.id) not in file.model_dump_json()


async def test_a_game_with_an_undo_a_timeout_a_time_limit_and_a_resignation_still_checks(sim):
    await sim.start("airport", 3, time_limit="25 h")
    mover = await sim.mover()
    await mover.slash(sim.table, "airport place", route="DAL-MIA")
    await mover.slash(sim.table, "game undo")
    await sim.env.advance_time(26 * 3600)
    await sim.resign(sim.cy)
    await sim.finish()
    file = await exported(sim)
    assert {"start", "cover", "time"} <= {step.by for step in file.steps}
    assert record.verify(file).not_replayed is None


async def test_a_match_in_which_nobody_scored_still_checks(sim):
    await sim.start("hubs", 2)
    await sim.env.advance_time(25 * 3600)
    file = await exported(sim)
    assert file.ending == "silence"
    assert record.verify(file).not_replayed is None


async def test_a_check_repeats_neither_the_files_own_result_nor_its_control_codes(sim):
    await sim.start("airport", 2, rounds="1")
    await sim.finish()
    file = await exported(sim)
    honest = file.standings[0]
    file.standings[0] = honest.model_copy(update={"text": "worth $9,000,000"})
    assert record.verify(file).standings[0].text == honest.text
    file.steps[1].action["type"] = "\x1b[2J"
    with pytest.raises(record.Discrepancy, match=r"^Step 2 \(\[2J, "):
        record.verify(file)


async def test_fields_that_a_later_release_adds_make_no_difference(sim):
    await sim.start("hubs", 2)
    await sim.finish()
    file = await exported(sim)
    later = json.loads(file.to_file())
    for part in (later, later["setup"], later["seats"][0], later["standings"][0], later["steps"][0]):
        part["remarks"] = "new"
    assert record.read(json.dumps(later).encode()) == file


async def test_a_daily_deal_cannot_be_exported_until_its_day_is_over(sim):
    glance = await sim.service.solo.daily(sim.guild.id, "hubs", User(sim.ada.id, "Ada"))
    sim.session_id = glance.session.id
    await sim.finish()
    assert "once its day is over" in reply(await sim.ada.slash(sim.channel, "game export")).content
    for command in ("game export", "game replay"):
        refusal = reply(await sim.ben.slash(sim.channel, command, number=str(sim.session_id)))
        assert not refusal.attachments
    await sim.env.advance_time(86_400)
    assert record.verify(await exported(sim)).draws > 0


@pytest.mark.painted
async def test_a_replay_steps_through_every_turn_and_stops_at_both_ends(sim):
    await sim.start("airport", 2, rounds="2")
    await sim.finish()
    turns = (await sim.peek()).state.turn
    panel = reply(await sim.cy.click(sim.post, label="Replay"))
    assert "the start" in panel.content
    start = await sim.download(panel)
    panel = reply(await press(sim.cy, panel, "Next"))
    assert f"turn 1 of {turns}" in panel.content
    assert "placed a jet" in panel.content
    assert await sim.download(panel) != start
    panel = reply(await sim.cy.slash(sim.table, "game replay", turn=9999))
    assert f"turn {turns} of {turns}" in panel.content
    assert await sim.download(panel) == await sim.download(sim.posts()[-2])


@pytest.mark.painted
async def test_a_replay_of_a_match_follows_the_readers_own_cards(sim):
    await sim.start("hubs", 2)
    await sim.finish()
    panel = reply(await sim.ben.slash(sim.table, "game replay", turn=2))
    assert "Ada" not in panel.content
    assert panel.attachments


@pytest.mark.painted
async def test_the_animation_is_a_gif_of_the_whole_game(sim):
    await sim.start("airport", 2, rounds="1")
    await sim.finish()
    gif = await sim.download(reply(await sim.ada.slash(sim.table, "game replay", animation=True)))
    assert Image.open(io.BytesIO(gif)).n_frames == (await sim.peek()).state.turn + 1


def test_an_animation_drops_frames_to_fit_the_upload_limit():
    def paint(turn):
        file = io.BytesIO()
        Image.effect_noise((800, 100), 50 + turn).convert("P").save(file, "PNG")
        return file.getvalue()

    gif, frames = animation.animate(paint, 16, limit=500_000)
    assert len(gif) <= 500_000
    assert 2 <= frames < 16
    with pytest.raises(animation.TooLarge):
        animation.animate(paint, 4, limit=1000)


async def test_another_servers_game_cannot_be_seen(sim):
    await sim.start("aeropoly", 2, length="quick")
    await sim.finish()
    other = sim.env.create_guild("Other Club")
    stranger, channel = sim.member("Stranger", other, manage_guild=True), other.create_text_channel("games")
    for command in ("game export", "game replay", "game void"):
        assert "no game 1" in reply(await stranger.slash(channel, command, number="1")).content
    assert await stranger.autocomplete(channel, "game replay", "number", "") == []
    assert [c["value"] for c in await sim.cy.autocomplete(sim.channel, "game replay", "number", "aero")] == [
        "1"
    ]
