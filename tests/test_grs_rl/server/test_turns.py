"""Several clients at once."""

import json
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from io import BytesIO
from threading import Event

import pytest

from grs_rl.systems.result import identity
from tests.word_files import run, word_file

LONG = [f"We begin in {number} days." for number in range(1600)]
SHORT = "They begin in a week."


def sent(url, texts):
    connection = HTTPConnection(url.removeprefix("http://"), timeout=60)
    connection.request("POST", "/simplify", json.dumps({"texts": texts}))
    return connection


def reviewed(url, texts):
    from werkzeug.datastructures import FileStorage
    from werkzeug.test import encode_multipart

    file = FileStorage(BytesIO("\n".join(texts).encode()), "a.txt")
    boundary, body = encode_multipart({"file": file})
    connection = HTTPConnection(url.removeprefix("http://"), timeout=60)
    kind = f"multipart/form-data; boundary={boundary}"
    connection.request("POST", "/review", body, {"Content-Type": kind})
    return connection


def answer(connection):
    results = json.load(connection.getresponse())["results"]
    connection.close()
    return [result["text"] for result in results]


def test_a_short_request_does_not_wait_for_the_end_of_a_long_one(served):
    seen, begun, answered = [], Event(), Event()

    def system(sentences):
        seen.extend(sentences)
        begun.set()
        answered.wait(0.2)
        return identity(sentences)

    with served(system) as (url, _):
        long = sent(url, LONG)
        assert begun.wait(60)
        assert answer(sent(url, [SHORT])) == [SHORT]
        answered.set()
        assert answer(long) == LONG
    assert seen[-1] == LONG[-1]


@pytest.mark.parametrize("send", [sent, reviewed])
def test_work_stops_when_its_client_has_left(served, send):
    seen, begun, left = [], Event(), Event()

    def system(sentences):
        seen.extend(sentences)
        begun.set()
        left.wait(60)
        return identity(sentences)

    with served(system) as (url, server):
        long = send(url, LONG)
        assert begun.wait(60)
        long.close()
        for _ in range(1000):
            if server.active_channels:
                time.sleep(0.01)
        left.set()
        assert answer(sent(url, [SHORT])) == [SHORT]
    assert seen == [*LONG[:4], SHORT]


def test_long_sentences_make_a_turn_of_fewer(app_for):
    turns, long = [], f"We {'really ' * 38}begin."

    def system(sentences):
        turns.append(len(sentences))
        return identity(sentences)

    app_for(system).test_client().post("/simplify", json={"texts": [SHORT] * 4 + [long] * 3})
    assert turns == [4, 2, 1]


def test_word_files_at_once_take_the_memory_of_one(app_for):
    data, held = word_file(run(SHORT), "<w:r/>" * 20_000), []

    def system(sentences):
        held.append(tracemalloc.get_traced_memory()[0])
        return identity(sentences)

    own = app_for(system)

    def upload(path):
        form = {"file": (BytesIO(data), "a.docx"), "edits": "[[]]"}
        with own.test_client().post(path, data=form) as response:
            return response.status_code

    def peak(*paths):
        tracemalloc.start()
        try:
            with ThreadPoolExecutor(len(paths)) as clients:
                assert set(clients.map(upload, paths)) == {200}
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    upload("/document")  # The first one loads word lists.
    one = peak("/document")
    assert held[-1] < one / 4
    assert peak("/document", "/save", "/document", "/save") < 1.5 * one
