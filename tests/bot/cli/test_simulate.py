import json

import pytest
from PIL import Image

from bot.cli.parsing import parse_game, parse_lineup
from games.registry import GAMES
from games.simulation import play
from images.registry import PAINTERS

HUBS = ("simulate", "hubs", "--games", 3, "--pilots", "random,random")


@pytest.mark.parametrize("game", GAMES)
def test_simulate_prints_only_json_and_its_progress_goes_to_stderr(holdshort, game):
    code, out, err = holdshort("simulate", game, "--players", 2, "--games", 2, "--seed", 1, "--json")
    figures = json.loads(out)
    assert (code, figures["games"], figures["finished"], figures["pilots"]) == (0, 2, 2, ["captain"] * 2)
    assert sum(figures["wins_by_seat"]) == pytest.approx(1)
    assert figures["median_turns"] > 0
    assert "median_waits" in figures
    assert "2/2" in err


@pytest.mark.parametrize("game", GAMES)
def test_every_game_can_be_simulated_as_printed(holdshort, game):
    figures = json.loads(holdshort("simulate", game, "--rules", "printed", "--games", 1, "--json").out)
    assert (figures["finished"], figures["house_rules"]) == (1, GAMES[game].house_rules.printed)
    assert game == "hubs" or figures["length"] == "classic"


def test_a_house_rule_out_of_bounds_is_refused_with_the_bounds(holdshort):
    code, _, err = holdshort("simulate", "jumbojet", "--rules", "flights=11")
    assert code
    assert "from 3 to 10" in err


def test_the_seed_alone_decides_the_games(holdshort):
    first, again, other = (json.loads(holdshort(*HUBS, "--seed", seed, "--json").out) for seed in (1, 1, 2))
    assert first == again
    assert first["mean_score"] != other["mean_score"]


def test_the_number_of_jobs_makes_no_difference(holdshort):
    aces = ("simulate", "jumbojet", "--games", 3, "--pilots", "ace,captain", "--json")
    one, two = (holdshort(*aces, "--jobs", jobs) for jobs in (1, 2))
    assert json.loads(one.out) == json.loads(two.out)
    assert "3/3" in two.err


def test_hubs_and_spokes_has_a_win_rate_for_scores_of_100_or_more(holdshort):
    scores = [play(GAMES["hubs"], GAMES["hubs"].setup(1), ["captain"], f"2:{n}") for n in range(12)]
    wins = sum(GAMES["hubs"].standings(played.state)[0].score >= 100 for played in scores)
    figures = json.loads(
        holdshort("simulate", "hubs", "--players", 1, "--games", 12, "--seed", 2, "--json").out
    )
    assert figures["win_rate"] == wins / 12 > 0


def test_the_report_for_people_has_the_same_figures(holdshort):
    share = json.loads(holdshort(*HUBS, "--json").out)["wins_by_seat"][1]
    lines = [" ".join(line.split()) for line in holdshort(*HUBS).out.splitlines()]
    assert {"Finished 3 of 3", f"Wins, seat 2 (random) {share:.1%}"} <= set(lines)


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        *[(typed, "jumbojet") for typed in ("Jumbo Jet", "jumbo-jet", "JUMBO_JET", "jumbo")],
        *[(typed, "hubs") for typed in (" Hubs ", "hubs-and-spokes", "Hubs & Spokes")],
    ],
)
def test_ordinary_spellings_name_a_game(typed, game):
    assert parse_game(typed).id == game


@pytest.mark.parametrize("typed", ["captain,random", "Captain, RANDOM,", "captain random", "cap;rand"])
def test_ordinary_spellings_list_the_pilots_and_so_the_seats(typed):
    setup, crew = parse_lineup(GAMES["hubs"], None, None, typed)
    assert (setup.players, crew) == (2, ["captain", "random"])


def test_one_pilot_flies_every_seat():
    assert parse_lineup(GAMES["hubs"], 3, None, "random")[1] == ["random"] * 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate chess", "`chess` is not a game. Choose"),
        ("simulate hubs --players 99", "Hubs and Spokes takes"),
        ("simulate hubs --players 0", "Hubs and Spokes takes"),
        ("simulate hubs --length epic", "`epic` is not a length of Hubs and Spokes"),
        ("simulate hubs --pilots passive", "`passive` is not a pilot in Hubs and Spokes"),
        ("simulate hubs --players 3 --pilots captain,random", "2 pilots (captain and random) for 3 players"),
        ("simulate hubs --games 0", "--games"),
        ("render hubs --turn -1", "--turn"),
    ],
)
def test_bad_input_is_refused_with_its_cause(holdshort, arguments, cause):
    code, out, err = holdshort(*arguments.split())
    assert code != 0
    assert not out
    assert cause in err


@pytest.mark.parametrize("game", PAINTERS)
def test_render_writes_the_board(holdshort, game):
    code, out, _ = holdshort("render", game, "--players", 3, "--seed", 2, "--turn", 1, "--out", "new/b.png")
    assert code == 0
    assert "after 1 turn" in out
    with Image.open("new/b.png") as picture:
        assert (picture.format, picture.size) == ("PNG", (1600, 1200))
