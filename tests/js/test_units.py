"""The scripts' unit tests, a file at a time, in Node's own runner."""

import subprocess
from pathlib import Path

import pytest

from config.launcher import environment

HERE = Path(__file__).parent


@pytest.mark.parametrize("file", sorted(file.name for file in HERE.glob("*.test.js")))
def test_unit(file):
    command = [environment.node(), "--import", "./browser.js", "--test", "--test-isolation=none", file]
    done = subprocess.run(command, cwd=HERE, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
