import json
from pathlib import Path

import pytest

from territory.rules.triangles.scenario import answer

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text().splitlines()]
HOME = [[0, 0], [10, 0], [0, 10]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    assert answer(case) == case["expect"]


def test_events_alone():
    assert answer(CASES[0] | {"answer": "events"}) == {"events": CASES[0]["expect"]["events"]}


def found_at(at):
    return {"moves": [{"player": "ann", "do": "found", "at": at}]}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"players": ["ann"]}, '"players" must'),
        ({"players": {"ann": 1}}, '"players" must'),
        ({"moves": None}, '"moves" must'),
        ({"answer": "land"}, '"answer" must'),
        ({"moves": ["p1"]}, "Move 1 must"),
        ({"moves": [{"player": "bob", "do": "cancel_p1"}]}, "'bob' is not in"),
        ({"moves": [{"player": ["ann"], "do": "cancel_p1"}]}, "is not in"),
        ({"moves": [{"player": "ann", "do": "walk"}]}, "not 'walk'"),
        (found_at(None), "whole millionths"),
        (found_at([135.7, 35.0]), "whole millionths"),
        (found_at([True, True]), "whole millionths"),
        (found_at([180_000_000, 0]), "longitude"),
        (found_at([0, -90_000_001]), "latitude"),
        ({"land": [HOME]}, '"land" must'),
        ({"land": {"red": [HOME[:2]]}}, "three points"),
        ({"land": {"red": [[[0, 0], [1, 1], [2, 2]]]}}, "no inside"),
        ({"land": {"red": [HOME], "blue": [[[5, 5], [9, 9], [9, 5]]]}}, "'blue' meets land of 'red'"),
    ],
)
def test_malformed(change, message):
    with pytest.raises(ValueError, match=message):
        answer({"players": {"ann": "red"}, "moves": []} | change)
