"""A cluster with every table and no row, kept between test runs, since migrating takes longer than most."""

import os
import shutil
import tempfile
import time
from pathlib import Path

from . import prepare
from .children import output_of
from .console import say
from .folder import DataFolder
from .locks import Lock
from .places import ROOT, cache

KEPT_UNUSED_S = 86400

# The first worlds and the permissions come from code that the fingerprint does not cover. So they are
# taken out, and whoever uses a copy runs `migrate`, which then has nothing to do but to add them.
EMPTY = """
from django.core.management import call_command
call_command("flush", interactive=False, inhibit_post_migrate=True)
"""


def copy_to(folder: DataFolder) -> None:
    shelf = cache() / "blank-clusters"
    shelf.mkdir(exist_ok=True)
    place = shelf / prepare.schema_fingerprint()
    place.mkdir(exist_ok=True)
    place.touch()
    _drop_unused(shelf)
    with Lock(place / "making.lock") as lock:
        lock.take("another test run that is migrating")
        if not (place / "postgres").exists():
            _make(place / "postgres")
    shutil.copytree(place / "postgres", folder.cluster)


def _make(cluster: Path) -> None:
    say("Migrating a database for this and later test runs…")
    own_stores = os.environ | {"DATABASE_URL": "", "REDIS_URL": ""}
    own_stores.pop("DJANGO_SETTINGS_MODULE", None)
    with tempfile.TemporaryDirectory(dir=cluster.parent) as path:
        draft = DataFolder(Path(path))
        output_of(
            [ROOT / "run", "manage", "--data", draft.path, "shell", "--no-imports", "--command", EMPTY],
            "Could not make a database for the tests.",
            env=own_stores,
        )
        prepare.forget_schema(draft)
        draft.cluster.rename(cluster)


def _drop_unused(shelf: Path) -> None:
    with Lock(cache() / "blank-clusters.lock") as lock:
        if lock.attempt():
            for place in shelf.iterdir():
                if time.time() - place.stat().st_mtime > KEPT_UNUSED_S:
                    shutil.rmtree(place)
