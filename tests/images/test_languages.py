"""Every game is narrated, described and painted in the pseudo-language, where English would stand out."""

import re
from random import Random

import pytest

from games.aeropoly.box import AIRCRAFT, BOARD
from games.autoplay import Crew, advance
from games.hubs.cards import CARDS
from games.language import PSEUDO, speaking
from games.registry import GAMES
from games.table import Table
from images.kit import text
from images.kit.canvas import Canvas
from images.registry import PAINTERS
from images.scene import Scene

NAMES = ["#1", "#2", "#3"]
PROPER = " ".join(
    [
        *(f"{game.title} {game.title.upper()}" for game in GAMES.values()),
        *(space.name for space in BOARD if space.code),
        *(aircraft.name for aircraft in AIRCRAFT.values()),
        *(card.name for card in CARDS.values()),
    ]
)


def english(lines):
    """Return the plain words, apart from codes and proper names."""
    return set(re.findall(r"[A-Za-z][a-z]+|[A-Z]{4,}", " ".join(lines))) - set(
        re.findall("[A-Za-z]+", PROPER)
    )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_english_is_left_in_a_story_or_on_a_board(game, monkeypatch):
    said, write = [], Canvas.text

    def record(canvas, at, words, *args, **kwargs):
        said.append(str(words))
        return write(canvas, at, words, *args, **kwargs)

    monkeypatch.setattr(Canvas, "text", record)
    table, opening = Table.start(game, game.setup(3), bytes(16))
    steps, crews, rng = [opening], [Crew("captain")] * 3, Random(1)
    for turns in (7, 10_000):
        steps += advance(table, crews, "async", rng, turns)
        view, events = table.view(0), [event for step in steps for event in step.events]
        scene = Scene(view, NAMES, table.decisions, 0)
        with speaking(PSEUDO):
            for some in (events, *(step.events for step in steps)):
                said += game.narrate(some, view, NAMES)
            said += [highlight.text for highlight in game.highlights(events, view, NAMES)]
            said += [*game.net_changes(events, view).values(), *(s.text for s in game.standings(view))]
            said.append(PAINTERS[game.id].describe(scene))
            PAINTERS[game.id].paint(scene)
    assert english(said) == set()


def test_the_font_has_the_letters_of_every_language():
    letters = "äöüßÄÖÜáéíóúñÁÉÍÓÚÑ¿¡àâæçèêëîïôœùûÿÀÂÇÈÊÎÔŒãõÃÕºª«»„“’"
    assert [letter for letter in letters if not text._in_inter(letter)] == []
    assert text.lettering("5\u202f000\xa0$", 32, "bold") == text.lettering("5 000 $", 32, "bold")
