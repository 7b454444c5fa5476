import gzip
import json
from pathlib import Path

import pytest

from territory.rules.hexes.scenario import answer

CASES = [
    json.loads(line)
    for name in ("cases.jsonl.gz", "stakes.jsonl.gz")
    for line in gzip.decompress(Path(__file__).with_name(name).read_bytes()).splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_scenario_gets_its_expected_answer(case):
    assert answer(case) == case["expect"]
