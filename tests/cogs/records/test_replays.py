import hashlib
import io
import json
import re

import pytest
from PIL import Image

from bot.store.records import Person
from games import record
from games.registry import GAMES
from images import animation
from tests.cogs.club import press, reply

SHORT = {
    "airport": {"rounds": "3"},
    "aeropoly": {"length": "quick"},
    "jumbojet": {"length": "quick"},
    "hubs": {},
}


async def exported(club, **options):
    return record.read(await club.download(reply(await club.ada.slash(club.table, "game export", **options))))


@pytest.mark.parametrize("game", GAMES)
async def test_the_first_post_commits_to_the_seed_that_the_last_reveals_and_the_export_checks(club, game):
    await club.start(game, 2, **SHORT[game])
    posted = re.search(r"`([0-9a-f]{64})`", "".join(post.content for post in club.posts()))[1]
    assert "still running" in reply(await club.ada.slash(club.table, "game export")).content
    assert "still running" in reply(await club.ada.slash(club.table, "game replay")).content
    said_while_running = club.env.transcript() + str([request.json for request in club.env.http_requests])
    ranks = (await club.finish()).progress.ranks
    seed = re.search(r"seed was `([0-9a-f]{32})`", club.post.content)[1]
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == posted
    assert seed not in said_while_running
    file = await exported(club)
    assert record.verify(file, posted).not_replayed is None
    assert [(seat.name, seat.rank) for seat in file.seats] == list(zip(("Ada", "Ben"), ranks, strict=True))
    assert str(club.ada.id) not in file.model_dump_json()


async def test_a_game_with_an_undo_a_timeout_a_time_limit_and_a_resignation_still_checks(club):
    await club.start("airport", 3, time_limit="25 h")
    mover = await club.mover()
    await mover.slash(club.table, "airport place", route="DAL-MIA")
    await mover.slash(club.table, "game undo")
    await club.env.advance_time(26 * 3600)
    await club.cy.slash(club.table, "game resign")
    await club.finish()
    file = await exported(club)
    assert {"start", "cover", "time"} <= {step.by for step in file.steps}
    assert record.verify(file).not_replayed is None


async def test_a_match_in_which_nobody_scored_still_checks(club):
    await club.start("hubs", 2)
    await club.env.advance_time(25 * 3600)
    file = await exported(club)
    assert file.ending == "silence"
    assert record.verify(file).not_replayed is None


async def test_a_check_repeats_neither_the_files_own_result_nor_its_control_codes(club):
    await club.start("airport", 2, rounds="1")
    await club.finish()
    file = await exported(club)
    honest = file.standings[0]
    file.standings[0] = honest.model_copy(update={"text": "worth $9,000,000"})
    assert record.verify(file).standings[0].text == honest.text
    file.steps[1].action["type"] = "\x1b[2J"
    with pytest.raises(record.Discrepancy, match=r"^Step 2 \(\[2J, "):
        record.verify(file)


async def test_fields_that_a_later_release_adds_make_no_difference(club):
    await club.start("hubs", 2)
    await club.finish()
    file = await exported(club)
    later = json.loads(file.to_file())
    for part in (later, later["setup"], later["seats"][0], later["standings"][0], later["steps"][0]):
        part["remarks"] = "new"
    assert record.read(json.dumps(later).encode()) == file


async def test_a_daily_deal_cannot_be_exported_until_its_day_is_over(club):
    glance = await club.service.solo.daily(club.guild.id, "hubs", Person(club.ada.id, "Ada"))
    club.game_id = glance.session.id
    await club.finish()
    assert "once its day is over" in reply(await club.ada.slash(club.channel, "game export")).content
    for command in ("game export", "game replay"):
        refusal = reply(await club.ben.slash(club.channel, command, number=str(club.game_id)))
        assert not refusal.attachments
    await club.env.advance_time(86_400)
    assert record.verify(await exported(club)).draws > 0


async def test_a_replay_steps_through_every_turn_and_stops_at_both_ends(club):
    await club.start("airport", 2, rounds="2")
    await club.finish()
    turns = (await club.peek()).state.turn
    panel = reply(await club.cy.click(club.post, label="Replay"))
    assert "the start" in panel.content
    start = await club.download(panel)
    panel = reply(await press(club.cy, panel, "Next"))
    assert f"turn 1 of {turns}" in panel.content
    assert "placed a jet" in panel.content
    assert await club.download(panel) != start
    panel = reply(await club.cy.slash(club.table, "game replay", turn=9999))
    assert f"turn {turns} of {turns}" in panel.content
    assert await club.download(panel) == await club.download(club.posts()[-2])


async def test_a_replay_of_a_match_follows_the_readers_own_cards(club):
    await club.start("hubs", 2)
    await club.finish()
    panel = reply(await club.ben.slash(club.table, "game replay", turn=2))
    assert "Ada" not in panel.content
    assert panel.attachments


async def test_the_animation_is_a_gif_of_the_whole_game(club):
    await club.start("airport", 2, rounds="1")
    await club.finish()
    gif = await club.download(reply(await club.ada.slash(club.table, "game replay", animation=True)))
    assert Image.open(io.BytesIO(gif)).n_frames == (await club.peek()).state.turn + 1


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


async def test_another_servers_game_cannot_be_seen(club):
    await club.start("aeropoly", 2, length="quick")
    await club.finish()
    other = club.env.create_guild("Other Club")
    stranger, channel = club.member("Stranger", other, manage_guild=True), other.create_text_channel("games")
    for command in ("game export", "game replay", "game void"):
        assert "no game 1" in reply(await stranger.slash(channel, command, number="1")).content
    assert await stranger.autocomplete(channel, "game replay", "number", "") == []
    assert [
        c["value"] for c in await club.cy.autocomplete(club.channel, "game replay", "number", "aero")
    ] == ["1"]
