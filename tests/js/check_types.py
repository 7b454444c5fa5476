"""Runs tsc on the pages' scripts. tsc itself can excuse neither a vendored file nor one kind of error."""

import re
import subprocess
import sys
from pathlib import Path

from config.launcher import environment

ERROR = re.compile(r"(?P<file>.+?)\(\d+,\d+\): error (?P<code>TS\d+):")


def complaints(root):
    modules = environment.script_checkers()
    command = ["tsc", "--project", "tests/js", "--typeRoots", modules / "@types", "--pretty", "false"]
    done = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode and not ERROR.search(done.stdout):
        return [f"tsc ended with status {done.returncode}.\n{done.stdout}"]
    lines = (root / "tests/js/excused.txt").read_text().splitlines()
    rows = [line.split() for line in lines if line and not line.startswith("#")]
    excused = {(f"static/js/{file}", code) for file, *codes in rows for code in codes}
    found, used = [], set()
    for message in re.findall(r"^\S.*(?:\n .*)*", done.stdout, re.MULTILINE):
        error = ERROR.match(message)
        if error and error.groups() in excused:
            used.add(error.groups())
        elif not message.startswith("static/vendor/"):
            found.append(message)
    unused = sorted(excused - used)
    return found + [
        f"{file} has no {code} now: take it out of tests/js/excused.txt." for file, code in unused
    ]


if __name__ == "__main__":
    sys.exit("\n".join(complaints(Path.cwd())) or None)
