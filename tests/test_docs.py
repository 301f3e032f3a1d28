import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scripts import list_commands, list_house_rules

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


async def test_the_commands_page_is_the_command_tree(sim):
    expected = list_commands.page(list_commands.leaves(sim.env.bot.tree))
    assert list_commands.PAGE.read_text("utf-8") == expected, "run python -m scripts.list_commands"


def test_each_guide_has_its_games_table_of_house_rules():
    for guide, expected in list_house_rules.guides().items():
        assert "| Default length |" in expected
        assert guide.read_text("utf-8") == expected, "run python -m scripts.list_house_rules"


async def test_every_command_that_the_docs_or_the_bot_mention_exists(sim):
    known = {command.qualified_name for command in sim.env.bot.tree.walk_commands()}
    groups = {name.split()[0] for name in known if " " in name}
    sources = [file for package in ("bot", "cogs", "games") for file in ROOT.glob(f"{package}/**/*.py")]
    mentioned = {
        f"{first} {second}" if first in groups and second else first
        for file in (*PAGES, *sources)
        for first, second in re.findall(r"`/([a-z]+)(?: ([a-z-]+))?[ `]", file.read_text("utf-8"))
    }
    assert mentioned - known == {"data"}, "only Docker's volume looks like a command and is not one"


def test_the_privacy_policy_names_every_table_that_is_about_a_person():
    with closing(sqlite3.connect(":memory:")) as db:
        for script in sorted(ROOT.glob("bot/store/sqlite/migrations/*.sql")):
            db.executescript(script.read_text("utf-8"))
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    named = set(re.findall(r"`(\w+)`", (ROOT / "docs/privacy.md").read_text("utf-8")))
    assert tables - named == {"daily_deals", "meta", "outages", "sqlite_sequence", "timers", "voided"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    for target, _, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(#([^)]*))?\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
