import json
import re
import signal
import socket
from urllib.request import ProxyHandler, build_opener


def test_the_demo_greets_a_newcomer_and_leaves_nothing_behind(start, tmp_path):
    process = start("demo", "--no-browser")
    origin, key = re.search(r"(http://127\.0\.0\.1:\d+)/#(\S+)", process.stdout.readline()).groups()

    def fetch(path, body=None):
        with build_opener(ProxyHandler({})).open(origin + path, body, timeout=60) as response:
            return response.read().decode()

    assert "/static/page.js" in fetch("/")
    assert "/api/" in fetch("/static/page.js")
    screen = json.loads(fetch(f"/api/screen?key={key}", b"{}"))["screen"]
    assert "Welcome to Hold Short" in screen["messages"][0]["html"]
    assert len(screen["people"]) == 4

    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
    assert not list(tmp_path.iterdir())


def test_a_port_that_is_taken_gets_one_line(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        process = start("demo", "--no-browser", "--port", port)
        (line,) = process.communicate(timeout=60)[1].splitlines()
    assert process.returncode == 1
    assert f"Port {port} is taken" in line
