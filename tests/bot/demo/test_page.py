"""Uses the demo's page in Chromium, at a phone's width."""

import re
import shutil
import sys
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="the browser extra is not installed")
expect = playwright.expect
CHROMIUM = shutil.which("chromium")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")


@pytest.fixture
def page(blank_host, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with Popen(command, stdout=PIPE, text=True) as demo:
        try:
            with playwright.sync_playwright() as driver:
                browser = driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
                page = browser.new_page(viewport={"width": 390, "height": 664}, locale="en-US")
                expect.set_options(timeout=30_000)
                errors = []
                page.on("pageerror", lambda error: errors.append(error))
                page.goto(re.search(r"http\S+", demo.stdout.readline())[0])
                yield page
                assert not errors
        finally:
            demo.terminate()


def test_a_newcomer_on_a_phone_starts_a_game_and_plays_it_slowly(page):
    def button(name):
        return page.get_by_role("button", name=name).last

    expect(page.get_by_text("Welcome to Hold Short").first).to_be_attached()
    button("New game").click()
    page.get_by_text("More options").click()
    expect(button("Send")).to_be_in_viewport(ratio=1)
    page.locator("[name=pilots]").click()
    page.keyboard.type("1")
    page.locator("[name=game]").press("Enter")
    button("Start").click()
    expect(page.locator("#place")).to_contain_text("Airport")

    due = page.locator("time[data-style=R]").last
    expect(due).to_have_text("in 24 hours")
    button("+1 hour").click()
    expect(due).to_have_text("in 23 hours")

    page.locator("#typed").fill("/airport place")
    page.keyboard.press("Enter")
    page.locator(".suggestions button", has_text="DAL-MIA").click()
    button("Send").click()
    expect(page.get_by_text("placed a jet on DAL-MIA").last).to_be_attached()

    page.reload()
    expect(page.locator("#place")).to_contain_text("Airport")
    expect(page.locator("article .row").last).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
