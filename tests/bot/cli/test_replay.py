import io
import json
from pathlib import Path

import pytest

from bot.cli import main
from games import record

EXPORT = max(Path(__file__).parents[2].glob("fixtures/*/aeropoly.json"))


@pytest.fixture
def game():
    return json.loads(EXPORT.read_bytes())


@pytest.fixture
def replay(holdshort, tmp_path):
    def run(content, *options):
        file = tmp_path / "game.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return holdshort("replay", file, *options)

    return run


def nth_with_draws(game, count):
    return [(number, step) for number, step in enumerate(game["steps"], 1) if step.get("draws")][count]


def test_a_true_export_is_confirmed_with_its_result(replay, game):
    ran = replay(game, "--hash", f" {game['seed_hash'].upper()} ")
    winner = next(seat["name"] for seat in game["seats"] if seat["rank"] == 1)
    assert ran.code == 0
    assert f"All {sum(len(step.get('draws', ())) for step in game['steps'])} dice and cards" in ran.out
    assert f"1. {winner}" in ran.out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bom_or_crlf_makes_no_difference(replay, encoding):
    windows = EXPORT.read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    assert replay(windows) == replay(EXPORT.read_bytes())


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", r"Zo\xeb \u5c71"), ("cp1252", r"Zoë \u5c71")])
def test_letters_that_the_output_lacks_are_escaped(game, tmp_path, monkeypatch, encoding, shown):
    game["seats"][0]["name"] = "Zoë 山"
    (tmp_path / "game.json").write_text(json.dumps(game))
    output = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr("sys.stdout", output)
    with pytest.raises(SystemExit, match="0"):
        main(["replay", str(tmp_path / "game.json")])
    assert shown in output.buffer.getvalue().decode(encoding)


def test_the_first_loaded_die_is_named(replay, game):
    for count in (9, 4):
        number, step = nth_with_draws(game, count)
        step["draws"][0][3] = (step["draws"][0][3] + 1) % step["draws"][0][2]
    ran = replay(game)
    assert ran.code == 1
    assert ran.err.startswith(f"Step {number} ")
    assert "the seed gives" in ran.err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda step: step.update(seat=(step["seat"] + 1) % 3), "the rules refuse it"),
        (lambda step: step.update(seat=99), "no such seat"),
        (lambda step: step.update(action={"type": "teleport"}), "not something that happens"),
        (lambda step: step["events"].pop(), "another outcome"),
        (lambda step: step["draws"].pop(), "other dice or cards"),
    ],
)
def test_the_first_step_that_differs_from_the_rules_is_named(replay, game, change, cause):
    number, step = nth_with_draws(game, 5)
    change(step)
    ran = replay(game)
    assert (ran.code, ran.err.split(" (")[0]) == (1, f"Step {number}")
    assert cause in ran.err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game: game.update(seed="0" * 32), "does not have the hash"),
        (lambda game: game["steps"].pop(), "not over"),
        (lambda game: game["standings"][0].update(score=-1), "standings"),
        (lambda game: [seat.update(rank=4 - seat["rank"]) for seat in game["seats"]], "ranks do not follow"),
        (lambda game: game.update(version=2), "Upgrade Hold Short"),
        (lambda game: game.pop("seed"), "damaged at seed"),
        (lambda game: game["setup"].update(players=10**9), "2 to 8 players"),
    ],
)
def test_a_changed_file_is_refused_with_the_cause(replay, game, change, cause):
    change(game)
    ran = replay(game)
    assert ran.code == 1
    assert cause in ran.err


def test_another_seed_than_the_one_posted_is_caught(replay, game):
    assert "not the one whose hash was posted" in replay(game, "--hash", "ab" * 32).err


def test_under_other_rules_the_dice_are_still_checked_and_it_says_so(replay, game):
    game["rules_version"] = 99
    ran = replay(game)
    assert ran.code == 0
    assert "not applied again" in ran.out
    del game["steps"][nth_with_draws(game, 3)[0] - 1]
    assert "out of sequence" in replay(game).err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (EXPORT.read_bytes()[:5000], "cut short"),
        (b"", "not a Hold Short game"),
        (b'{"moves": []}', "not a Hold Short game"),
        (b"\x89PNG\r\n", "not a Hold Short game"),
        (b"[" * 100_000, "not a Hold Short game"),
        (b" " * (record.LARGEST_FILE + 1), "over 25 MB"),
    ],
    ids=["truncated", "empty", "foreign", "binary", "nested", "oversized"],
)
def test_a_file_that_is_no_export_is_refused_plainly(replay, content, cause):
    ran = replay(content)
    assert (ran.code, ran.out) == (1, "")
    assert cause in ran.err


def test_a_missing_file_is_named(holdshort):
    assert "nowhere.json cannot be read" in holdshort("replay", "nowhere.json").err
