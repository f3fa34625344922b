import sys
import time
from http.client import IncompleteRead
from urllib.request import urlopen

import pytest

from tests.server import Server
from tests.site.streaming import MOST_PARTS, PART


@pytest.fixture
def streamer(tmp_path):
    command = (sys.executable, "-m", "tests.site.streaming", tmp_path / "progress")
    with Server(tmp_path, command) as running:
        yield running


def test_a_stream_waits_for_a_client_that_does_not_read(streamer, tmp_path):
    with urlopen(f"{streamer.url}/long", timeout=30) as answer:
        time.sleep(1)
        assert len((tmp_path / "progress").read_text().split()) < MOST_PARTS / 4
        assert sum(map(len, iter(lambda: answer.read(PART), b""))) == MOST_PARTS * PART


def test_a_stream_that_breaks_does_not_look_complete(streamer):
    answer = urlopen(f"{streamer.url}/broken", timeout=30)
    with answer, pytest.raises((IncompleteRead, ConnectionError)):
        answer.read()
