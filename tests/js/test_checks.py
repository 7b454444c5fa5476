"""The checks of the scripts find faults that are planted in a copy of them."""

import shutil
import subprocess

import pytest

from config.launcher import checks, environment
from config.launcher.places import ROOT

from .check_types import complaints

pytestmark = pytest.mark.slow


@pytest.fixture
def copy(tmp_path):
    for folder in ("static", "tests/js", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


def test_biome_fails_on_a_fault(copy):
    environment.script_checkers()
    (copy / "static/js/planted.js").write_text("export const same = (a) => a == 1;\n")
    (copy / "static/css/planted.css").write_text("p { colour: red; }\n")
    with (copy / "templates/sw.js").open("a") as worker:
        worker.write("cachs.keys();\n")
    done = subprocess.run(checks.CHECKS["scripts"], cwd=copy, capture_output=True, text=True)
    assert done.returncode == 1
    for rule in ("noDoubleEquals", "noUnknownProperty", "noUndeclaredVariables"):
        assert rule in done.stderr


def test_tsc_fails_on_a_fault_and_on_a_needless_excuse(copy):
    (copy / "static/js/planted.js").write_text(
        'import { L } from "./basemap.js";\n'
        'import { byID } from "./dom.js";\n'
        'import { gone } from "./nowhere.js";\n'
        "L.latLng(0, 0).distanceFrom(byID, gone);\n"
    )
    with (copy / "tests/js/excused.txt").open("a") as excused:
        excused.write("planted.js TS2554\n")
    found = [complaint for complaint in complaints(copy) if "planted.js" in complaint]
    words = ("byID", "nowhere.js", "distanceFrom", "TS2554")
    assert [sum(word in complaint for complaint in found) for word in words] == [1, 1, 1, 1]
