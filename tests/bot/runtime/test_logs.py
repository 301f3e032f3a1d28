import logging

import pytest

from bot.runtime.logs import set_up_logging
from bot.settings import Settings
from bot.store.sqlite.database import Database

TOKEN = "sample.to-ken_1"
log = logging.getLogger("bot.sample")


@pytest.fixture
def written(blank_host, capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    loggers = [logging.getLogger(name) for name in ("", "bot", "cogs", "games", "images")]
    levels = [logger.level for logger in loggers]

    def start():
        set_up_logging(Settings(token=TOKEN, log_level="debug"))
        return lambda: capsys.readouterr().err

    yield start
    logging.captureWarnings(False)
    for logger, level in zip(loggers, levels, strict=True):
        logger.setLevel(level)


def test_the_token_is_hidden_in_messages_and_tracebacks(written):
    text = written()
    log.warning("Sent Bot %s", TOKEN, exc_info=ValueError(f"bad header {TOKEN}"))
    assert text().endswith("Sent Bot [hidden]\nValueError: bad header [hidden]\n")


@pytest.mark.parametrize("seed", [bytes(range(16)), b"it's a seed\\1234", b"'\"" * 8])
def test_a_seed_is_hidden(written, seed):
    text = written()
    log.debug("Bob's game %r is Rob's", {"id": 7, "seed": seed})
    assert text().endswith("Bob's game {'id': 7, 'seed': [hidden]} is Rob's\n")


def test_an_interactions_token_is_hidden(written):
    text = written()
    log.warning("Timed out: /api/v10/webhooks/1000/aW50ZXJh-Y3_Rp/messages/@original")
    assert text().endswith("/api/v10/webhooks/1000/[hidden]/messages/@original\n")


async def test_the_debug_level_does_not_log_what_is_stored(written, tmp_path):
    text = written()
    db = Database(tmp_path / "games.db")
    await db.open()
    async with db.transaction() as writer:
        await writer.execute("INSERT INTO meta VALUES ('sealed bid', 4200)")
    await db.close()
    assert "sealed bid" not in text()


@pytest.mark.parametrize(
    ("module", "shown"),
    [("games.hubs", False), ("bot.new_folder", False), ("some_library", False), ("discord.http", True)],
)
@pytest.mark.parametrize("code", ["raise ValueError(bid)", "import fractions; fractions.Fraction(bid)"])
def test_an_errors_text_is_hidden_unless_its_module_is_listed(written, module, shown, code):
    text, names = written(), {"__name__": module, "bid": "sealed 4200"}
    with pytest.raises(ValueError, match="sealed 4200") as raised:
        exec(code, names)
    log.error("Failed", exc_info=raised.value)
    assert ("sealed 4200" in text()) == shown
