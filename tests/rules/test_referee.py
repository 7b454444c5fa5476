import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest

from territory.rules import referee

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "territory.rules.referee"]
LINE = b'{"game":"triangles","players":{"ann":"red"},"moves":[{"player":"ann","do":"found","at":[0,0]}]}'
ANSWER = {"land": {"red": [[[-300, -150], [0, 300], [300, -150]]]}, "drafts": {}, "events": []}


def replies(data, **options):
    sink = BytesIO()
    referee.serve(BytesIO(data), sink, **options)
    return [json.loads(line) for line in sink.getvalue().splitlines()]


def test_each_answer_comes_before_the_next_line_is_sent(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    lines = (ROOT / "tests/rules/triangles/cases.jsonl").read_bytes().splitlines(keepends=True)
    with subprocess.Popen(COMMAND, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line in [*lines[:3], b"oops\n", *lines[-3:]]:
            process.stdin.write(line)
            process.stdin.flush()
            reply = json.loads(process.stdout.readline())
            if line == b"oops\n":
                assert list(reply) == ["error"]
            else:
                assert reply == json.loads(line)["expect"]
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"", "empty"),
        (LINE[:-9], "not JSON"),
        (LINE.replace(b"ann", b"\xff\xfe"), "UTF-8"),
        (LINE.replace(b"ann", rb"\ud800"), "not JSON"),
        (b"[" * 100_000 + b"]" * 100_000, "not JSON"),
        (LINE.replace(b"[0,0]", b"[" * 1000 + b"]" * 1000), "whole millionths"),
        (LINE.replace(b"[0,0]", b"[" + b"9" * 40 + b",0]"), "whole millionths"),
        (b"[]", "JSON object"),
        (b'{"game":["hexes"]}', "hexes, triangles"),
        (b'{"game":"chess"}', "hexes, triangles"),
        (b'{"game":"triangles"}', '"players"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_line_costs_only_itself(line, message):
    error, after = replies(line + b"\n" + LINE + b"\n")
    assert message in error["error"]
    assert after == ANSWER


def test_a_file_saved_on_windows():
    assert replies(b"\xef\xbb\xbf" + LINE + b"\r\n" + LINE) == [ANSWER, ANSWER]


def test_a_line_over_the_limit_is_skipped_whole():
    error = {"error": f"The line is longer than the limit of {len(LINE)} bytes."}
    data = b"\n".join([LINE + b" ", LINE, LINE * 30_000, LINE, LINE * 2])
    assert replies(data, limit=len(LINE)) == [error, ANSWER, error, ANSWER, error]


def test_a_fault_in_a_game_is_reported_and_survived(monkeypatch, capsys):
    monkeypatch.setattr("territory.rules.triangles.scenario.answer", lambda scenario: scenario["nothing"])
    error = {"error": "The referee failed on this scenario (KeyError)."}
    assert replies(LINE + b"\n" + LINE) == [error, error]
    assert "Traceback" in capsys.readouterr().err
