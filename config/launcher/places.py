"""Where the code, the private environments and the default data folder are."""

import hashlib
import os
import stat
import sys
from pathlib import Path

from .console import Failure

ROOT = Path(__file__).resolve().parents[2]
IN_CHECKOUT = (ROOT / "run").is_file()
COMMAND = "./run" if IN_CHECKOUT else Path(sys.argv[0]).name
AS_ROOT = os.geteuid() == 0


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def scratch() -> Path:
    """A folder of this user's alone, with a short path that every process of theirs can work out."""
    folder = Path(f"/var/tmp/jintori-{os.geteuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.geteuid() or not stat.S_ISDIR(found.st_mode) or found.st_mode & 0o077:
        raise Failure(f"{folder} is not a private folder of this user's. Remove it and try again.")
    return folder


def home() -> Path:
    """Service accounts often have no home that they may write to, and installers want one."""
    folder = Path(os.path.expanduser("~"))
    return folder if os.access(folder, os.W_OK) else scratch()


def cache() -> Path:
    """Root's is outside its home, which the unprivileged PostgreSQL could not enter to find its programs."""
    if chosen := os.environ.get("JINTORI_CACHE"):
        return Path(chosen).resolve()
    if AS_ROOT:
        return Path("/var/cache/jintori")
    return Path(os.environ.get("XDG_CACHE_HOME") or home() / ".cache") / "jintori"


def default_data() -> Path:
    if IN_CHECKOUT and (os.access(ROOT, os.W_OK) or (ROOT / "data").exists()):
        return ROOT / "data"
    return Path(os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")) / "jintori"
