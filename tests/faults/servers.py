"""The servers that a fault run is played on. Each context manager gives a `Server`, or skips the test."""

import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.support.stack import Stack

WORKERS, WEBS = 3, 2
# A low limit, so that the backlog's 503 is among what the clients meet.
SETTINGS = {"JINTORI_MAX_BACKLOG": 80}
DISK_BYTES = 8 << 30
SETBACK_SOURCE = Path(__file__).with_name("setback.c")


class Server(Stack):
    """`urls` are those of its web hosts that are up. A client gives a silent one `patience_s`."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.urls, self.patience_s = [self.url], 60


def plain(folder, **settings):
    return Server(folder / "data", "--workers", WORKERS, "--web", WEBS, env=SETTINGS | settings)


@contextmanager
def with_own_disk_and_clock(folder):
    """Its data lies on a tmpfs, and a preloaded library gives its processes their time of day."""
    if not shutil.which("cc"):
        pytest.skip("this run needs a C compiler")
    with ExitStack() as undo:
        disk = Path(undo.enter_context(tempfile.TemporaryDirectory()))
        if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK_BYTES}", "tmpfs", disk]).returncode:
            pytest.skip("this run needs the right to mount a tmpfs")
        undo.callback(subprocess.run, ["umount", "--lazy", disk], check=True)
        library, setback = disk / "setback.so", disk / "setback"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, SETBACK_SOURCE, "-ldl"], check=True)
        setback.write_bytes(bytes(8))
        for path in library, setback:  # PostgreSQL may run as another user.
            path.chmod(0o755)
        server = plain(disk, TMPDIR=disk, LD_PRELOAD=library, SETBACK_FILE=setback)
        server.disk, server.setback, server.log_file = disk, setback, folder / "data.log"
        yield undo.enter_context(server)
