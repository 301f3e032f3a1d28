from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from games.hubs.actions import AskHint, GiveUp
from games.hubs.cards import CARDS
from games.simulation import play as simulate
from images.hubs import network
from images.hubs.places import PLACES
from images.kit.geometry import Box
from images.registry import PAINTERS
from images.scene import Scene
from tests.games.hubs.deals import EXAMPLE_ORDER, EXAMPLE_PLAYS, GAME, dealt, example, play

PAINTER = PAINTERS["hubs"]
NAMES = ["Amelia", "山田太郎" * 12, "🛫", "W" * 32, "Ωμέγα", "", "Bessie", "X"]


def scene(table, viewer=None):
    return Scene(table.view(viewer), NAMES[: len(table.acts)], table.decisions, viewer)


def painted(table, viewer=None):
    png = PAINTER.paint(scene(table, viewer))
    assert Image.open(BytesIO(png)).size == (1600, 1200)
    assert len(png) <= 250_000
    return png


def test_every_card_has_a_place_of_its_own_on_the_map():
    assert list(PLACES) == list(CARDS)
    points, room = {network.position(code) for code in CARDS}, network.MAP.inset(14)
    assert len(points) == 50
    assert all(room.x <= x <= room.right and room.y <= y <= room.bottom for x, y in points)


def test_the_names_of_any_two_hubs_lie_apart_on_the_map():
    assert not [hubs for hubs in combinations(CARDS, 2) if Box.overlaps(*network.labels(hubs))]


@pytest.mark.parametrize("cards_played", [0, 1, 2, 4, 19, 22])
def test_a_deal_is_painted_at_every_stage_with_a_hint_and_given_up(cards_played):
    table = dealt(EXAMPLE_ORDER)
    play(table, " ".join(EXAMPLE_PLAYS.split()[:cards_played]))
    pictures = {painted(table, 0)}
    for action in (AskHint(), GiveUp()):
        table.apply(0, action)
        pictures.add(painted(table, 0))
    assert len(pictures) == 3


@pytest.mark.parametrize("players", [2, 6, 8])
def test_a_finished_match_shows_everyones_result(players):
    table = simulate(GAME, GAME.setup(players), ["random"] * players, 1).table
    painted(table)
    assert all(s.text in PAINTER.describe(scene(table)) for s in GAME.standings(table.view()))


def test_the_public_picture_of_a_running_match_is_the_same_whatever_the_cards():
    tables = [dealt(top, 2, "table") for top in ("PIT CLE ATL BOS DXB", "LAX SFO YIP CUN NRT")]
    play(tables[0], "PIT CLE ATL>PIT")
    play(tables[1], "YIP CUN -LAX")
    assert painted(tables[0]) == painted(tables[1])
    assert PAINTER.describe(scene(tables[0])) == PAINTER.describe(scene(tables[1]))


def test_alt_text_states_the_position():
    assert PAINTER.describe(scene(example(), 0)) == (
        "Hubs and Spokes. Practice. Final score 91: Shake-up. "
        "Hub PIT (East): spokes ATL, BOS, LGA, DCA and BWI, 0 open gates, 46 points. "
        "Hub CLE (Central): spokes DXB, PVG, LAS, NRT and LHR, 0 open gates, 29 points. "
        "27 cards in the deck, 11 discarded."
    )
