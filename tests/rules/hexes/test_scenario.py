import pytest

from territory.rules.hexes.scenario import answer

CELL = "8b11aa7aa329fff"
FOUND = {"player": "ann", "do": "found", "cell": CELL}
SOUND = {"game": "hexes", "players": {"ann": "red"}, "moves": [FOUND]}


def test_events_alone_can_be_asked_for():
    event = {"type": "capture", "side": "red", "kind": "found", "gained": 19, "taken": {}}
    assert answer({**SOUND, "answer": "events"}) == {"events": [event]}


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"players": None}, '"players" must be an object'),
        ({"players": {"ann": 1}}, "side must be a string"),
        ({"moves": {}}, '"moves" must be a list'),
        ({"moves": [[]]}, "move must be an object"),
        ({"moves": [{**FOUND, "player": "bob"}]}, "'bob' is not in"),
        ({"moves": [{**FOUND, "player": []}]}, "is not in"),
        ({"moves": [{**FOUND, "do": "fly"}]}, "no move 'fly'"),
        ({"moves": [{"player": "ann", "do": "aim"}]}, 'needs a "cell"'),
        ({"moves": [{**FOUND, "do": "walk"}]}, "list of cells"),
        ({"moves": [{**FOUND, "do": "walk", "cells": [], "cuts": "no"}]}, "true or false"),
        ({"moves": [{**FOUND, "cell": "fffffffffffffff"}]}, "not an H3 cell"),
        ({"moves": [{**FOUND, "cell": f" {CELL}"}]}, "not an H3 cell"),
        ({"moves": [{**FOUND, "cell": int(CELL, 16)}]}, "not an H3 cell"),
        ({"protected": ["8711aa7aaffffff"]}, "mix resolutions"),
        ({"land": {"red": CELL}}, "list of cells"),
        ({"land": {"red": [CELL], "blue": [CELL]}}, "overlaps"),
        ({"land": {"red": [CELL]}, "trails": {"red": [CELL]}}, "own land"),
        ({"rules": {"inner": ["largest"]}}, '"inner" must be one of'),
        ({"rules": {"crumbs": 1}}, "no rule 'crumbs'"),
        ({"rules": {"crumb": -1}}, "whole number"),
        ({"rules": {"max_pocket": True}}, "whole number"),
        ({"rules": {"home_radius": 10**9}}, "500 at most"),
        ({"rules": {"stake": True}}, '"stake" must be one of'),
        ({"doorsteps": [CELL]}, '"doorsteps" must be an object'),
        ({"doorsteps": {"red": ["8711aa7aaffffff"]}}, "mix resolutions"),
        ({"moves": [{**FOUND, "do": "stake"}]}, '"cells" must give a list'),
        ({"moves": [{**FOUND, "do": "stake", "cells": [], "bridge": CELL}]}, '"bridge" must give a list'),
        ({"answer": "land"}, '"answer" must be'),
    ],
)
def test_a_malformed_scenario_is_refused_with_its_fault(fault, message):
    with pytest.raises(ValueError, match=message):
        answer({**SOUND, **fault})
