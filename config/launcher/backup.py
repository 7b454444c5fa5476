"""`backup` and `restore`: the database, the secret key and the settings, in one zip file."""

import os
import shutil
import tempfile
import zipfile
import zlib
from argparse import Namespace
from pathlib import Path

from . import environment, postgres, prepare, stores
from .console import Failure, say
from .folder import DataFolder

DUMP = "database.dump"
COUNT_TABLES = "SELECT count(*) FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'spatial_ref_sys'"


def backup(options: Namespace) -> int:
    """pg_dump reads one snapshot, so play may go on meanwhile."""
    file: Path = options.file
    if file.exists():
        raise Failure(f"{file} exists already. Give the backup another name.")
    if not file.parent.is_dir():
        raise Failure(f"There is no folder {file.parent} to put the backup in.")
    folder = DataFolder(options.data)
    folder.activate()
    if not (folder.cluster.exists() or os.environ.get("DATABASE_URL")):
        raise Failure(f"There is no game in {folder.path} to back up. Name its folder with --data.")
    environment.activate()
    with stores.for_command(folder, migrate=False), tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        dump, draft = Path(scratch, DUMP), Path(scratch, "backup.zip")
        postgres.client("Could not read the database.", "pg_dump", "--format=custom", f"--file={dump}")
        with zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
            archive.write(dump, DUMP)
            key = os.environ.get("JINTORI_SECRET_KEY") or folder.secret_key.read_text()
            archive.writestr(folder.secret_key.name, key)
            if folder.settings.exists():
                archive.write(folder.settings, folder.settings.name)
        draft.chmod(0o600)
        with draft.open("rb") as written:
            os.fsync(written)
        draft.rename(file)
    say(f"Saved {file}. It holds the secret key and players' positions, so keep it private.")
    return 0


def restore(options: Namespace) -> int:
    folder = DataFolder(options.data)
    folder.activate()
    with stores.sole_server(folder), tempfile.TemporaryDirectory(dir=folder.path) as scratch:
        dump, key, settings = _unpack(options.file, folder, Path(scratch))
        environment.activate()
        with stores.for_command(folder, migrate=False):
            if postgres.number(COUNT_TABLES):
                raise Failure(
                    "The database already holds a game, and restore never overwrites one. "
                    "Restore into a new folder with --data, or into an empty database."
                )
            say("Restoring the database…")
            whole_or_nothing = ("--single-transaction", "--no-owner", "--no-privileges", "--no-comments")
            postgres.client("Could not restore the database.", "pg_restore", *whole_or_nothing, str(dump))
            key.replace(folder.secret_key)
            postgres.client("Could not analyse the database.", "psql", "-Xc", "ANALYZE")
            prepare.forget_schema(folder)
        if settings.exists():
            # They may name the old server's database, so they are the host's to bring back.
            kept = settings.replace(folder.path / "settings.restored.toml")
            say(f"The old settings are in {kept}. Rename it to {folder.settings.name} to use them.")
    say(f"Restored {options.file} into {folder.path}.")
    return 0


def _unpack(file: Path, folder: DataFolder, scratch: Path) -> tuple[Path, Path, Path]:
    dump, key, settings = (scratch / name for name in (DUMP, folder.secret_key.name, folder.settings.name))
    try:
        with zipfile.ZipFile(file) as archive:
            for target in (dump, key, *([settings] if settings.name in archive.namelist() else [])):
                target.touch(0o600)
                with archive.open(target.name) as packed, target.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except (zipfile.BadZipFile, zlib.error, KeyError) as error:
        raise Failure(f"{file} is not a Jintori backup, or is damaged.") from error
    return dump, key, settings
