"""The real `holdshort` process on the wire."""

import io

from PIL import Image

from tests.wire.party import Party


async def test_it_logs_in_syncs_its_commands_and_posts_turns_with_their_pictures(server, process):
    assert {"game", "help"} <= set(server.commands)
    party = Party.gather(server)
    await party.start("aeropoly", pace="live")
    await party.play(moves=6)

    turns = [post for post in party.table.posts if "your turn" in post.content]
    assert party.table.parent is party.home
    assert len(turns) >= 2
    for post in turns:
        assert Image.open(io.BytesIO(post.files["board.png"])).size == (1600, 1200)
        assert post.attachments[0]["description"]
    assert {ping for post in turns for ping in post.pings} == {person.id for person in party.people}
    assert "ERROR" not in process.log
