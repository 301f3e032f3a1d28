"""Choosing a token colour, and what the pictures are told about each seat."""

import pytest

from bot.model.actors import User
from bot.model.colours import COLOURS
from cogs.ui.seats import parse_seat
from games.model import Refusal
from games.registry import GAMES
from images import departures
from images.kit.theme import LIVERY_OF
from images.registry import PAINTERS
from tests.cogs.simulator import offered, press, reply


@pytest.fixture
def scenes(monkeypatch):
    """The scenes that the bot has had described, oldest first."""
    seen = []
    for painter in PAINTERS.values():

        def describe(scene, original=painter.describe):
            seen.append(scene)
            return original(scene)

        monkeypatch.setattr(painter, "describe", describe)
    return seen


def lobby_now(sim, lobby):
    return next(post for post in sim.posts() if post.id == lobby.id)


def seat_lines(sim, lobby):
    return [line.split(" ·")[0] for line in lobby_now(sim, lobby).content.splitlines() if " **" in line[:4]]


def colours(scene):
    return [livery.name for livery in scene.liveries]


def test_every_stored_colour_has_a_livery_in_the_same_order():
    assert tuple(LIVERY_OF) == COLOURS


@pytest.mark.parametrize("game", GAMES)
async def test_a_chosen_colour_is_the_same_in_text_and_picture(sim, scenes, game):
    lobby = await sim.lobby(game, 2, thread=False)
    await press(sim.ben, lobby, "Purple")
    assert seat_lines(sim, lobby) == ["🔴 **Ada**", "🟣 **Ben**"]
    await sim.begin(lobby)
    assert any("🔴 **Ada**  🟣 **Ben**" in post.content for post in sim.posts())
    assert colours(scenes[-1]) == ["Red", "Purple"]
    assert parse_seat(await sim.session(), "purple") == 1


async def test_a_colour_that_was_only_dealt_can_be_taken_but_a_chosen_one_cannot(sim):
    lobby = await sim.lobby("airport", 3)
    await press(sim.cy, lobby, "Red")
    assert seat_lines(sim, lobby) == ["🟡 **Ada**", "🔵 **Ben**", "🔴 **Cy**"]
    assert "Red" not in [label for label, _, _ in offered(lobby_now(sim, lobby))]
    with pytest.raises(Refusal, match="Another player has already chosen that colour"):
        await sim.service.sessions.choose_colour(sim.session_id, User(sim.ada.id, "Ada"), "red")
    assert (await sim.service.preferences.of(sim.ada.id)).colour is None


async def test_a_colour_is_remembered_across_a_restart_and_the_earlier_seat_gets_it(sim):
    for person in (sim.ada, sim.ben):
        lobby = await sim.lobby("airport", [person])
        await press(person, lobby, "Green")
        await person.click(lobby, label="Leave")
    await sim.restart()
    opened = await sim.ben.slash(sim.channel, "game new", game="jumbojet")
    assert "🟢 **Ben**" in opened.response.content
    await sim.ada.click(opened.response, label="Join")
    assert seat_lines(sim, opened.response) == ["🟢 **Ben**", "🔵 **Ada**"]
    await press(sim.ben, opened.response, "Any colour")
    assert seat_lines(sim, opened.response) == ["🔴 **Ben**", "🟢 **Ada**"]


async def test_colours_are_settled_at_the_start(sim, scenes):
    await sim.service.preferences.update(sim.ada.id, colour="sky")
    await sim.start("airport", 2)
    await sim.service.preferences.update(sim.ada.id, colour="white")
    await sim.service.preferences.update(sim.ben.id, colour="red")
    await sim.rig(lambda _: None)
    assert colours(scenes[-1]) == ["Sky", "Blue"]
    with pytest.raises(Refusal, match="colours are settled"):
        await sim.service.sessions.choose_colour(sim.session_id, User(sim.ada.id, "Ada"), "green")


async def test_a_game_begun_before_colours_could_be_chosen_keeps_them_by_seat(sim, scenes):
    await sim.start("airport", 2)
    async with sim.service.db.transaction() as db:
        await db.execute_fetchall("UPDATE seats SET details = json_remove(details, '$.colour')")
    await sim.service.preferences.update(sim.ada.id, colour="blue")
    await sim.rig(lambda _: None)
    assert colours(scenes[-1]) == ["Red", "Blue"]


async def test_a_solitaire_deal_has_the_remembered_colour(sim, scenes):
    await sim.service.preferences.update(sim.ada.id, colour="orange")
    await sim.ada.slash(sim.channel, "hubs play")
    assert colours(scenes[-1]) == ["Orange"]


async def test_an_onlooker_is_told_to_join_first(sim):
    lobby = await sim.lobby("airport", 2)
    assert "Join" in reply(await press(sim.cy, lobby, "Green")).content


@pytest.fixture
def taro(sim):
    sim.people.append(sim.guild.add_member(sim.env.create_user("taro_y"), nick="山田太郎"))
    return sim.people[-1]


async def test_boards_and_leaderboards_are_given_usernames_until_erasure(sim, scenes, taro, monkeypatch):
    await sim.start("aeropoly", [sim.ada, taro])
    assert (scenes[-1].names, scenes[-1].usernames) == (["Ada", "山田太郎"], ["Ada", "taro_y"])
    await sim.finish()
    lines = []
    monkeypatch.setattr(departures, "paint", lambda *args: lines.extend(args[2]) or b"")
    await sim.ada.slash(sim.channel, "leaderboard")
    assert ("山田太郎", "taro_y") in [(line.name, line.username) for line in lines]
    assert (await sim.service.privacy.export(taro.id))["username"] == "taro_y"
    await sim.service.privacy.erase(User(taro.id, "山田太郎"))
    assert [seat.username for seat in (await sim.session()).seats] == ["Ada", ""]


async def test_a_username_that_was_never_stored_is_learnt_from_the_next_action(sim, scenes, taro):
    await sim.start("airport", [sim.ada, taro])
    async with sim.service.db.transaction() as db:
        await db.execute_fetchall("UPDATE players SET username = ''")
    for _ in range(2):
        await (await sim.mover()).slash(sim.channel, "airport place", route="DAL-MIA")
    assert scenes[-1].usernames == ["Ada", "taro_y"]
