"""The real `holdshort` process on the wire."""

import io
import sys

import pytest
from PIL import Image

from bot.store.sqlite import backups
from bot.store.sqlite.file import sibling
from fake_discord.player_group import PlayerGroup


async def test_it_logs_in_syncs_its_commands_and_posts_turns_with_their_pictures(server, process):
    assert {"game", "help"} <= set(server.commands)
    group = PlayerGroup.gather(server)
    await group.start("aeropoly", pace="live")
    await group.play(moves=6)

    turns = [post for post in group.channel.posts if "your turn" in post.content]
    assert group.channel.parent is group.home
    assert len(turns) >= 2
    for post in turns:
        assert Image.open(io.BytesIO(post.files["board.png"])).size == (1600, 1200)
        assert post.attachments[0]["description"]
    assert {ping for post in turns for ping in post.pings} == {user.id for user in group.users}
    assert "ERROR" not in process.log


@pytest.mark.skipif(sys.platform != "linux", reason="limits the file size of a running process")
async def test_a_disk_that_fills_refuses_moves_and_play_goes_on_once_there_is_room(server, process, tmp_path):
    import resource

    group = PlayerGroup.gather(server)
    await group.start("airport", pace="live")
    await group.play(moves=2)
    # From here no file may grow, and every transaction adds to the journal.
    _, most = resource.prlimit(process.child.pid, resource.RLIMIT_FSIZE)
    journal = sibling(process.db, "-wal").stat().st_size
    resource.prlimit(process.child.pid, resource.RLIMIT_FSIZE, (journal, most))
    assert "cannot save anything just now" in await group.users[0].ask(group.channel, "game resign")
    assert "full" in process.log

    resource.prlimit(process.child.pid, resource.RLIMIT_FSIZE, (most, most))
    assert "Posted" in await group.users[0].ask(group.channel, "game board")
    await group.play(moves=4)
    nonces = [post.nonce for post in group.channel.posts]
    assert len(set(nonces)) == len(nonces)
    assert not any("resigned" in post.content for post in group.channel.posts)
    assert backups.back_up(process.db, tmp_path / "checked.db").exists()
