import hashlib
import io
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

import pooch
import pytest

from grs_rl.data import downloads, overlap


class GitHub:
    """Stands in for GitHub, with only the files that a test pins."""

    def __init__(self, folder, cache):
        self.folder, self.cache, self.requests = folder, cache, []
        self.refusals = []
        """The headers of each 429 that comes before any file is served."""

    def pin(self, name, content, served=None):
        content = content if isinstance(content, bytes) else content.encode()
        downloads.checksums()[name] = hashlib.sha256(content).hexdigest()
        return self.serve(urlsplit(downloads.url_of(name)).path, served or content)

    def serve(self, path, content):
        file = self.folder / unquote(path).lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        return file

    def archive(self, archive, members):
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz") as tar:
            for name, content in members.items():
                member = tarfile.TarInfo(f"top/{name}")
                member.size = len(content)
                tar.addfile(member, io.BytesIO(content))
        path = f"{archive.repository}/archive/{archive.commit}.tar.gz"
        return self.serve(path, packed.getvalue())


@pytest.fixture
def github(tmp_path, monkeypatch):
    site = GitHub(tmp_path / "github", tmp_path / "cache")

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if not site.refusals:
                return super().do_GET()
            self.send_response(429)
            for header in site.refusals.pop(0).items():
                self.send_header(*header)
            return self.end_headers()

        def log_message(self, *_):
            site.requests.append(self.path)

    server = HTTPServer(("127.0.0.1", 0), partial(Handler, directory=site.folder))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    for host in ("_FILES", "_ARCHIVES"):
        monkeypatch.setattr(downloads, host, f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(pooch, "os_cache", lambda _: site.cache)
    downloads.checksums().clear()
    yield site
    server.shutdown()
    server.server_close()
    downloads.checksums.cache_clear()
    overlap.held_out.cache_clear()


@pytest.fixture
def held_out_sets(github):
    """One sentence of each kind of validation or test file."""
    with ZipFile("plaba.zip", "w") as plaba:
        plaba.writestr("plaba/valid_complex.txt", "The trial enrolled forty adults.\n")
        plaba.writestr("plaba/train_complex.txt", "The cohort was followed for years.\n")
    github.pin("plaba/PLABA_Dataset_Multi_Ref.zip", Path("plaba.zip").read_bytes())
    github.pin("ratings/simpeval_2022.csv", "original,generation\nIt rained hard.,It poured.\n")
    github.pin("asset/asset.test.orig", "The tenant must pay the rent on the first day.\n")
