"""What every painter must do, at every player count."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from io import BytesIO

import pytest
from PIL import Image

from games.registry import GAMES
from games.simulation import play
from images.kit import chrome, theme
from images.registry import PAINTERS
from images.scene import Scene

AWKWARD_NAMES = [
    "W" * 300,
    "🎲✈️👨‍👩‍👧",
    "山田太郎",
    "",
    "محمد\u202e الطيار",
    "two\nlines\x00",
    "Z̷̢͎a̶l̸g̷o" * 20,
    "@everyone **{0}** %s",
]
PLAIN_NAMES = ["Ada", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"]

every_game = pytest.mark.parametrize("game_id", PAINTERS)
every_table = pytest.mark.parametrize(
    ("game_id", "players"), [(game_id, players) for game_id in PAINTERS for players in GAMES[game_id].players]
)


@cache
def table_at(game_id, players, turn):
    game = GAMES[game_id]
    setup = game.setup(players, "quick" if "quick" in game.lengths else None)
    return play(game, setup, ["random"] * players, seed=players, until_turn=turn).table


def scene_at(game_id, players, turn, names=PLAIN_NAMES, viewer=None):
    table = table_at(game_id, players, turn)
    return Scene(table.game.view(table.state, viewer), names[:players], table.decisions, viewer)


def assert_fit_for_discord(game_id, scene):
    before = repr(scene.view)
    png, words = PAINTERS[game_id].paint(scene), PAINTERS[game_id].describe(scene)
    picture = Image.open(BytesIO(png))
    assert (picture.format, picture.size) == ("PNG", (1600, 1200))
    assert len(png) <= 250_000
    assert 0 < len(words) <= 1024
    assert repr(scene.view) == before


@every_table
def test_the_start_and_the_end_fit_discord(game_id, players):
    assert_fit_for_discord(game_id, scene_at(game_id, players, 0))
    assert_fit_for_discord(game_id, scene_at(game_id, players, None))


@every_table
def test_the_middle_fits_discord_with_awkward_names(game_id, players):
    names = AWKWARD_NAMES[players:] + AWKWARD_NAMES[:players]
    assert_fit_for_discord(game_id, scene_at(game_id, players, 30, names, viewer=players - 1))


@every_game
@pytest.mark.parametrize("name", AWKWARD_NAMES[:4], ids=["long", "emoji", "kanji", "empty"])
def test_a_winner_may_have_any_name(game_id, name):
    players = GAMES[game_id].players[-1]
    assert_fit_for_discord(game_id, scene_at(game_id, players, None, [name] * players))


@every_game
def test_a_game_that_was_stopped_early_shows_the_order_it_was_given(game_id):
    painter, running = PAINTERS[game_id], scene_at(game_id, 2, 0)
    first_won, second_won = (replace(running, decisions=(), ranks=ranks) for ranks in ([1, 2], [2, 1]))
    assert len({painter.paint(scene) for scene in (running, first_won, second_won)}) == 3
    assert painter.describe(first_won) != painter.describe(second_won)


@every_game
def test_picture_and_words_follow_the_game(game_id):
    painter, start, end = PAINTERS[game_id], scene_at(game_id, 2, 0), scene_at(game_id, 2, None)
    assert painter.paint(start) != painter.paint(end)
    assert painter.describe(start) != painter.describe(end)
    assert all(name in painter.describe(end) for name in end.names)


@every_game
def test_the_same_scene_gives_the_same_bytes_from_any_thread(game_id):
    players = GAMES[game_id].players[-1]
    scenes = [scene_at(game_id, players, turn) for turn in (0, 30, None)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(PAINTERS[game_id].paint, scenes * 3))
    assert together == [PAINTERS[game_id].paint(scene) for scene in scenes] * 3


def picture(game_id, scene):
    return Image.open(BytesIO(PAINTERS[game_id].paint(scene))).convert("RGB")


def area(image, colour):
    return {rgb: count for count, rgb in image.getcolors(2**16)}.get(theme.rgb(colour), 0)


@every_game
@pytest.mark.parametrize("turn", [30, None])
def test_the_corner_under_discord_s_buttons_is_empty(game_id, turn):
    scene = scene_at(game_id, GAMES[game_id].players[-1], turn, AWKWARD_NAMES)
    corner = picture(game_id, scene).crop(chrome.FREE_CORNER.pixels)
    assert area(corner, theme.NIGHT) == corner.width * corner.height


@every_game
def test_seats_are_drawn_and_described_in_the_liveries_they_chose(game_id):
    purple, sky = theme.LIVERIES[4], theme.LIVERIES[6]
    scene = replace(scene_at(game_id, 2, 12), liveries=[purple, sky])
    image, words = picture(game_id, scene), PAINTERS[game_id].describe(scene)
    assert min(area(image, livery.colour) for livery in (purple, sky)) > 1000
    assert max(area(image, livery.colour) for livery in theme.LIVERIES[:2]) < 100
    assert "Ada (Purple)" in words
    assert "Red" not in words


@every_game
def test_a_username_stands_in_for_a_name_that_cannot_be_drawn(game_id):
    scene = scene_at(game_id, 2, 0, ["محمد", "Ben"])
    shown = PAINTERS[game_id].paint(replace(scene, usernames=["mo_flies", "ben99"]))
    assert shown == PAINTERS[game_id].paint(replace(scene, names=["mo_flies", "Ben"]))


@pytest.mark.parametrize("game_id", ["airport", "aeropoly", "jumbojet"])
def test_the_leader_has_a_crown_on_token_and_panel_that_a_phone_shows(game_id, monkeypatch):
    scene = scene_at(game_id, 3, 20)
    leader = [standing.rank for standing in GAMES[game_id].standings(scene.view)].index(1)
    assert f"{theme.LIVERIES[leader].name} leads." in PAINTERS[game_id].describe(scene)
    crowned = picture(game_id, scene)
    monkeypatch.setattr(Scene, "leader", lambda *_: None)
    plain = picture(game_id, scene)
    assert area(crowned, theme.ACCENT) - area(plain, theme.ACCENT) > 2 * 30**2


@every_game
def test_nobody_leads_while_all_are_level(game_id):
    scene = replace(scene_at(game_id, 2, 0), ranks=[1, 1])
    assert scene.leader(GAMES[game_id]) is None
