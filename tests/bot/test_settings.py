from pathlib import Path

import pytest

from bot.errors import HostError
from bot.settings import Settings

pytestmark = pytest.mark.usefixtures("blank_host")

TOKEN = "sample.to-ken_1"
CLEAN = f"DISCORD_TOKEN={TOKEN}\nHOLDSHORT_DB=my games/é.db\n"


def read(content):
    Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return Settings()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.strip(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n  "),
        CLEAN.replace("=", " = "),
        CLEAN.replace("=", '="').replace("\n", '"\n'),
        CLEAN.replace("=", "='").replace("\n", "' # why\n"),
        CLEAN.replace("=", "=“").replace("\n", "”\n"),
        CLEAN.replace("=", "=\u00a0\u200b"),
        CLEAN.replace("DISCORD_TOKEN", "export discord_token"),
        CLEAN.replace(TOKEN, f"Bot {TOKEN}"),
        CLEAN.replace(TOKEN, f'" bot  {TOKEN} "'),
        CLEAN.replace(TOKEN, f"<{TOKEN}>"),
        "# Mine\nDISCORD_TOKEN=\nOTHER_PROGRAM=1\n" + CLEAN + CLEAN,
        'OTHER_KEY="first\nDISCORD_TOKEN=other\nsaid \\"last\\""\n' + CLEAN,
        "# ゲーム\n".encode("shift_jis")
        + f"DISCORD_TOKEN={TOKEN}\nHOLDSHORT_DB=my games/".encode()
        + b"\xe9.db",
    ],
)
def test_an_env_file_reads_the_same_however_it_was_saved(content):
    settings = read(content)
    assert settings.token.get_secret_value() == TOKEN
    assert settings.db == Path("my games/é.db")


@pytest.mark.parametrize("typed", ["1200", "1,200", "'1 200'", "1.2k"])
def test_the_request_limit_reads_however_it_is_written(typed):
    assert read(f"HOLDSHORT_REQUEST_LIMIT={typed}\n").request_limit == 1200


def test_there_is_a_worker_process_unless_the_host_asks_for_none():
    assert read("").workers >= 1
    assert read("HOLDSHORT_WORKERS=0\n").workers == 0


@pytest.mark.parametrize("typed", [f'"{TOKEN}"', f"Bot {TOKEN}\r\n", f"'Bot {TOKEN}'"])
def test_the_environment_is_tidied_too_and_overrules_the_file(monkeypatch, typed):
    monkeypatch.setenv("DISCORD_TOKEN", typed)
    assert read("DISCORD_TOKEN=other").token.get_secret_value() == TOKEN


def test_a_blank_variable_does_not_hide_the_file(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", " ")
    assert read(CLEAN).token.get_secret_value() == TOKEN


def test_the_example_file_sets_nothing():
    defaults = Settings()
    assert read((Path(__file__).parents[2] / ".env.example").read_bytes()) == defaults
    assert defaults.token is None
    assert defaults.db.name == "holdshort.db"


def test_an_argument_overrules_both():
    read(CLEAN)
    assert Settings(db=Path("given.db")).db == Path("given.db")


@pytest.mark.parametrize(
    ("name", "encoding"), [("€uro", "utf-8"), ("🎲", "utf-8"), ("€uro", "cp1252"), ("Größe", "cp1252")]
)
def test_a_path_that_does_not_look_like_prose_keeps_its_letters(name, encoding):
    assert read(f"HOLDSHORT_DB={name}".encode(encoding)).db == Path(name)


def test_the_file_can_be_left_out_or_named():
    read(CLEAN)
    Path("other.env").write_text("HOLDSHORT_DB=other.db")
    assert Settings(_env_file=None).token is None
    assert Settings(_env_file="other.env").db == Path("other.db")


def test_a_path_may_start_at_home():
    assert read("HOLDSHORT_DB=~/games.db").db == Path.home() / "games.db"


def test_a_folder_named_env_is_passed_over():
    Path(".env").mkdir()
    assert Settings().token is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{TOKEN}\n", "Line 1 of .* is not NAME=value"),
        (f"# Mine\n\n\nDISCORD_TOKEN: {TOKEN}\n", "Line 4 of .* is not NAME=value"),
        (f'DISCORD_TOKEN="{TOKEN}\n', "never closed"),
        (f"DISCORD_TOKEN={TOKEN}•••\n", "characters that no token has"),
        (f"DISCORD_TOKEN={TOKEN}\nDISCORD_TOKEN=other\n", "Line 2 of .* a second value"),
        ("HOLDSHORT_DATABASE=games.db\n", "names no setting. There are HOLDSHORT_DB"),
        ('HOLDSHORT_DB="C:\\new\\games.db"\n', "use single quotes"),
        ("HOLDSHORT_LOG_LEVEL=loud\n", "debug, info, warning or error"),
        ("HOLDSHORT_REQUEST_LIMIT=lots\n", "whole number from 10 to 10,000"),
        ("HOLDSHORT_REQUEST_LIMIT=9\n", "whole number from 10 to 10,000"),
        ("HOLDSHORT_REQUEST_LIMIT=10001\n", "whole number from 10 to 10,000"),
        ("HOLDSHORT_WORKERS=-1\n", "HOLDSHORT_WORKERS must be a whole number from 0 to 32"),
        (CLEAN.encode("utf-16-le"), "Save it as UTF-8"),
        pytest.param("#" * (1 << 20) + "\n", "over 1 MiB", id="huge"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause_but_never_the_token(content, cause):
    with pytest.raises(HostError, match=cause) as raised:
        read(content)
    assert TOKEN not in str(raised.value)


def test_the_token_is_not_in_the_settings_own_text():
    assert TOKEN not in repr(read(CLEAN))
