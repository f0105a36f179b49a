"""How long does one sentence take, alone and beside a document at the server's size limit?

python benchmarks/serving.py [SYSTEM] [REQUESTS]
"""

import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, takewhile
from statistics import median
from threading import Event

import requests
from machine import print_row

from grs_rl.data.benchmarks import load_test_set
from grs_rl.server.inputs import MAX_PROSE

SENTENCES_A_PARAGRAPH = 4


def at_the_limit(sentences: list[str]) -> bytes:
    starts = range(0, len(sentences), SENTENCES_A_PARAGRAPH)
    paragraphs = [" ".join(sentences[at : at + SENTENCES_A_PARAGRAPH]) for at in starts]
    fitting = list(takewhile(MAX_PROSE.__ge__, accumulate(map(len, paragraphs))))
    return "\n\n".join(paragraphs[: len(fitting)]).encode()


def seconds(url: str, sentence: str) -> float:
    started = time.perf_counter()
    requests.post(f"{url}/simplify", json={"texts": [sentence]}).raise_for_status()
    return time.perf_counter() - started


def review(url: str, document: bytes, leave: Event) -> list[float]:
    """When each line came: the outline, and then each paragraph."""
    started, times = time.perf_counter(), []
    with requests.post(f"{url}/review", files={"file": ("a.txt", document)}, stream=True) as answer:
        answer.raise_for_status()
        for _ in answer.iter_lines(chunk_size=None):
            times.append(time.perf_counter() - started)
            if leave.is_set() and len(times) > 1:
                return times
    raise SystemExit("the document was done before the last request; ask for fewer")


def report(url: str, count: int) -> None:
    sentences = list(load_test_set("asset-valid").sources)
    alone = [seconds(url, sentence) for sentence in sentences[:count]]
    leave = Event()
    with ThreadPoolExecutor(1) as client:
        long = client.submit(review, url, at_the_limit(sentences[2 * count :]), leave)
        try:
            beside = [seconds(url, sentence) for sentence in sentences[count : 2 * count]]
        finally:
            leave.set()
    print_row("Request", "Median seconds", "Most")
    print_row("One sentence", median(alone), max(alone))
    print_row("One sentence, beside the document", median(beside), max(beside))
    print_row("The document's text", long.result()[0], "")
    print_row("Its first paragraph's edits", long.result()[1], "")


def main(system: str = "policy", count: str = "20") -> None:
    command = [sys.executable, "-m", "grs_rl", "serve", "--system", system, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            for line in server.stderr:
                print(line, end="", file=sys.stderr)
                if address := re.match(r"serving .* at (http://\S+)", line):
                    return report(address[1], int(count))
            raise SystemExit("the server did not start")
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
