import json
import re
import signal
import socket
from urllib.request import ProxyHandler, Request, build_opener


def test_the_demo_greets_a_newcomer_and_leaves_nothing_behind(start, tmp_path):
    process = start("demo", "--no-browser")
    origin, key = re.search(r"(http://127\.0\.0\.1:\d+)/#(\S+)", process.stdout.readline()).groups()

    def fetch(path, body=None):
        request = Request(origin + path, body, {"X-Simcord-Capability": key})
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return response.read().decode()

    page = json.loads(fetch("/api/pages", b"{}"))
    assert 'import "/simcord.js"' in fetch("/app.js")
    assert "simcordPreview" in fetch("/simcord.js")
    assert "Welcome to Hold Short" in json.dumps(page["messages"])
    assert len(page["viewers"]) == 4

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
