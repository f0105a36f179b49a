import json
import mimetypes
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from io import BytesIO

import pytest

from grs_rl.cli import serve
from grs_rl.errors import UsageError
from tests.scripted_policy import scripted_variants

TEXT = "We commence work prior to May."
EDITS = [
    {"start": 3, "end": 11, "new": "start", "kind": "swap", "risk": 0.02},
    {"start": 17, "end": 25, "new": "before", "kind": "swap", "risk": 0.01},
]


@pytest.fixture
def client(app):
    return app.test_client()


def upload(client, path, name, data, **fields):
    return client.post(path, data={"file": (BytesIO(data), name), **fields})


def ask(url, body, **headers):
    connection = HTTPConnection(url.removeprefix("http://"), timeout=30)
    connection.request("POST", "/simplify", body, headers)
    with connection.getresponse() as response:
        answer = response.status, response.read()
    connection.close()
    return answer


def test_each_text_gets_its_jsonl_record(client):
    assert client.post("/simplify", json={"texts": [TEXT, ""]}).json == {
        "results": [
            {"source": TEXT, "text": "We start work before May.", "edits": EDITS},
            {"source": "", "text": "", "edits": []},
        ]
    }


def test_eight_clients_at_once_get_the_serial_answers(url):
    bodies = [json.dumps({"texts": [f"We commence in {n} days."]}) for n in range(32)]
    serial = [ask(url, body) for body in bodies]
    with ThreadPoolExecutor(8) as clients:
        assert list(clients.map(lambda body: ask(url, body), bodies)) == serial
    assert json.loads(serial[7][1])["results"][0]["text"] == "We start in 7 days."


@pytest.mark.parametrize(
    ("body", "status", "error"),
    [
        (b"", 400, "the body: Invalid JSON"),
        (b"\xff", 400, "the body: Invalid JSON"),
        (b'{"texts": ["\\ud800"]}', 400, "the body: Invalid JSON"),
        (b"[]", 400, "the body: Input should be an object"),
        (b'{"texts": "One."}', 400, "texts: Input should be a valid array"),
        (b'{"texts": [1]}', 400, "texts.0: Input should be a valid string"),
        (b'{"texts": [], "levels": "light"}', 400, "levels: Extra inputs"),
        (b'{"texts": [], "level": "light"}', 400, "level: this system has no levels"),
        (b'{"texts": [], "grade": 0}', 400, "grade: Input should be greater than 0"),
        (b'{"texts": [], "glossary": "house.csv"}', 400, "glossary: expected a header"),
        (json.dumps({"texts": ["a" * 200_001]}), 413, "over the limit of 200,000 characters"),
        (json.dumps({"texts": [""] * 10_001}), 413, "over the limit of"),
    ],
    ids=range(12),
)
def test_a_bad_body_gets_its_cause(client, body, status, error):
    response = client.post("/simplify", data=body)
    assert (response.status_code, response.json["error"][: len(error)]) == (status, error)


def test_an_oversized_body_is_refused_before_it_is_sent(url):
    assert ask(url, None, **{"Content-Length": "25000001"})[0] == 413


@pytest.mark.parametrize(
    ("own", "headers", "status"),
    [
        ("127.0.0.1", {"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ("127.0.0.1", {"Host": "[::1]:8000"}, 200),
        ("127.0.0.1", {"Host": "other.example:8000"}, 403),
        ("127.0.0.1", {"Host": "localhost.example"}, 403),
        ("127.0.0.1", {"Host": "192.0.2.1"}, 403),
        ("127.0.0.1", {"Host": "localhost:8000", "Origin": "http://other.example"}, 403),
        ("127.0.0.1", {"Host": "localhost:8000", "Origin": "http://localhost:3000"}, 403),
        ("127.0.0.1", {"Host": "localhost:8000", "Origin": "null"}, 403),
        ("Desk.example", {"Host": "desk.example:8000"}, 200),
    ],
)
def test_other_sites_are_refused(app_for, own, headers, status):
    client = app_for(list, own).test_client()
    assert client.post("/simplify", json={"texts": []}, headers=headers).status_code == status
    with client.get("/", headers=headers) as page:
        assert page.status_code == status


def test_a_document_is_saved_with_the_edits_that_are_sent_back(client):
    data = f"\ufeffNews\r\n\r\n{TEXT}\r\n".encode()
    answer = upload(client, "/document", "a.txt", data).json
    assert (answer["headings"], answer["can_track"]) == ([True, False], False)
    assert [result["edits"] for result in answer["results"]] == [[], EDITS]
    saved = upload(client, "/save", "a.txt", data, edits=json.dumps([[], EDITS[1:]]))
    assert saved.data == data.replace(b"prior to", b"before")


@pytest.mark.parametrize(
    ("name", "fields", "error"),
    [
        ("a.pdf", {}, "a.pdf: .pdf files are not supported"),
        ("a.txt", {"edits": "[]"}, "edits: expected 1 list(s), one a text, not 0"),
        ("a.txt", {"edits": json.dumps([EDITS[::-1]])}, "edits.0: expected edits inside"),
        ("a.txt", {"edits": '[[{"start": 0, "end": 99, "new": ""}]]'}, "edits.0: expected"),
        ("a.txt", {"edits": "[[]]", "track_changes": "true"}, "only in a Word file"),
        ("a.txt", {"encoding": "klingon"}, "unknown encoding 'klingon'"),
        ("a.txt", {"encoding": "utf-8\0"}, r"unknown encoding 'utf-8\x00'"),
    ],
)
def test_what_cannot_be_saved_gets_its_cause(client, name, fields, error):
    response = upload(client, "/save", name, TEXT.encode(), **fields)
    assert (response.status_code, error in response.json["error"]) == (400, True)


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/review.js", "text/javascript"),
        ("/review.css", "text/css"),
        ("/icon.svg", "image/svg+xml"),
    ],
)
def test_the_pages_files_have_their_types_whatever_the_system_says(
    app_for, monkeypatch, path, kind
):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, path[path.index(".") :], "text/plain")
    with app_for(list).test_client().get(path) as response:
        assert response.mimetype == kind


def test_a_taken_port_is_named(app, refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = refused("serve", "--system", "identity", "--port", port)
    assert message.endswith(f"cannot listen on 127.0.0.1, port {port}: Address already in use\n")


def test_a_missing_extra_is_named(refused, monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    assert 'pip install -e ".[serve]" in the clone' in refused("serve")


def test_a_body_may_open_with_a_bom(client):
    answer = client.post("/simplify", data=json.dumps({"texts": [TEXT]}).encode("utf-8-sig"))
    assert answer.json["results"][0]["edits"] == EDITS


def test_an_uploaded_page_is_read_in_the_charset_that_it_declares(client):
    page = '<meta charset="windows-1252"><p>O’Neill paid.</p>'.encode("cp1252")
    [result] = upload(client, "/document", "a.html", page, encoding="").json["results"]
    assert result["source"] == "O’Neill paid."


def test_wording_that_cannot_be_placed_is_counted_or_refused(client):
    data, edits = b"We work **locally** now.\n", '[[{"start": 3, "end": 15, "new": "stay"}]]'
    lenient = upload(client, "/save", "a.md", data, edits=edits)
    assert (lenient.data, lenient.headers["Edits-Left-Out"]) == (data, "1")
    strict = upload(client, "/save", "a.md", data, edits=edits, strict="true")
    assert "no place for changing “work locally” to “stay”" in strict.json["error"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "We start to buy the tools."),
        ({"level": "light"}, "We start to purchase the tools."),
        ({"glossary": "term,replacement\ntool,kit\npurchase,"}, "We start to purchase the kits."),
        ({"grade": 1}, "We start to purchase the tools."),
    ],
)
def test_texts_and_documents_take_the_same_options(app_for, options, expected):
    client, text = app_for(scripted_variants()).test_client(), "We commence to purchase the tools."
    as_json = client.post("/simplify", json={"texts": [text], **options})
    as_form = upload(client, "/document", "a.txt", text.encode(), **options)
    assert [each.json["results"][0]["text"] for each in (as_json, as_form)] == [expected] * 2


def test_a_glossary_is_never_read_from_the_servers_disk(client, write):
    path = write("house.csv", "term,replacement\nwork,toil\n")
    assert (
        client.post("/simplify", json={"texts": [TEXT], "glossary": str(path)}).status_code == 400
    )


def test_a_review_gives_the_outline_and_then_the_blocks_that_are_asked_for(client):
    answer = upload(client, "/review", "a.txt", f"News\n\n- Go on. {TEXT}".encode(), blocks="[1]")
    outline, line = map(json.loads, answer.text.splitlines())
    assert [(b["source"], b["marker"]) for b in outline["blocks"]] == [
        ("News", ""),
        (f"Go on. {TEXT}", "- "),
    ]
    assert (line["block"], line["sentences"], len(line["edits"])) == (1, [[0, 6], [7, 37]], 2)


def test_a_refusal_after_the_outline_is_the_last_line(app_for):
    def system(_):
        raise UsageError("the model is gone")

    answer = upload(app_for(system).test_client(), "/review", "a.txt", TEXT.encode())
    assert answer.text.splitlines()[1:] == ['{"error": "the model is gone"}']


def stretch(start, end, block=0):
    return json.dumps({"block": block, "start": start, "end": end, "edits": EDITS})


@pytest.mark.parametrize(
    ("path", "fields", "error"),
    [
        ("/review", {"blocks": "[1]"}, "blocks: the document has 1 block(s)"),
        ("/review", {"glossary": (BytesIO(), "a.csv")}, "glossary: send the table's text"),
        ("/review", {"grade": "nan"}, "grade: Input should be a finite number"),
        ("/review", {"level": "hard"}, "level: Input should be 'light'"),
        ("/reword", {"text": "a"}, "stretch: Invalid JSON"),
        ("/reword", {"stretch": stretch(0, 2)}, "send the wording as"),
        ("/reword", {"stretch": stretch(0, 2, -1), "text": ""}, "stretch: the document has 1"),
        ("/reword", {"stretch": stretch(0, 5), "text": ""}, "stretch: expected a part"),
        ("/reword", {"stretch": stretch(0, 99), "text": ""}, "stretch: expected a part"),
        ("/reword", {"stretch": stretch(0, 2), "text": "I\nand"}, "a wording cannot add a line"),
        ("/suggest", {"stretch": stretch(0, 2)}, "stretch: expected the start and the end"),
    ],
)
def test_a_bad_request_about_a_review_gets_its_cause(client, path, fields, error):
    response = upload(client, path, "a.txt", TEXT.encode(), **fields)
    assert (response.status_code, response.json["error"][: len(error)]) == (400, error)
