import pytest

from scripts import catalogues

SOURCE = """
# Translators: a bill.
tr("{player} pays.", player=name)
trn("a jet", "{count} jets", jets)
Button(tr("Roll"), ROLL)
trc("button", "Pass")
"""
GERMAN = {
    "{player} pays.": "{player} zahlt.",
    "a jet": ("ein Jet", "{count} Jets"),
    "Roll": "Würfeln",
    "Pass": "Passen",
    "Play a game": "Spiele",
}
COMMAND = {"name": "play", "description": "Play a game"}


@pytest.fixture
def template(tmp_path):
    (tmp_path / "source.py").write_text(SOURCE)
    catalogue = catalogues.extract([tmp_path / "source.py"], [COMMAND])
    catalogues.update(catalogue, tmp_path / "de.po")
    return catalogue


def translated(tmp_path, changes):
    catalogue = catalogues.read(tmp_path / "de.po")
    for message in filter(lambda message: message.id, catalogue):
        message.string = (GERMAN | changes)[message.id[0] if message.pluralizable else message.id]
    return catalogue


def test_a_catalogue_has_comments_and_contexts_but_no_line_numbers(template, tmp_path):
    written = (tmp_path / "de.po").read_text()
    assert "#. a bill." in written
    assert 'msgctxt "button"' in written
    assert "source.py\n" in written


@pytest.mark.parametrize(
    ("changes", "kinds"),
    [
        ({}, []),
        ({"Roll": ""}, ["missing"]),
        ({"a jet": ("ein Jet", "")}, ["missing"]),
        ({"a jet": ("ein Jet", "Jets")}, ["placeholders"]),
        ({"{player} pays.": "{spieler} zahlt."}, ["placeholders"]),
        ({"{player} pays.": "{player zahlt."}, ["placeholders"]),
        ({"Roll": "W" * 81}, ["too long"]),
    ],
)
def test_the_check_names_each_fault(template, tmp_path, changes, kinds):
    assert [
        fault.split(":")[0] for fault in catalogues.faults(template, translated(tmp_path, changes))
    ] == kinds


def test_a_catalogue_is_stale_when_the_source_gains_or_loses_a_message(template, tmp_path):
    template.delete("Roll")
    template.add("Throw")
    assert list(catalogues.faults(template, translated(tmp_path, {}))) == [
        "stale: 'Roll' is no longer in the source",
        "stale: 'Throw' is not in the catalogue",
    ]


def test_a_command_is_measured_in_its_longest_language():
    option = {"name": "o", "description": "x" * 70}
    wide, long = COMMAND | {"options": [option] * 100}, {"name": "long", "description": "x" * 80}
    assert not list(catalogues.command_faults([wide, long], []))
    faults = list(catalogues.command_faults([wide, long], ["el-XA"]))
    assert ["8000" in faults[0], "over 100" in faults[1]] == [True, True]
