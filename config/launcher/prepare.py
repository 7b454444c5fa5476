"""Steps before a start, each skipped when what it is made from has not changed."""

import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from . import postgres
from .children import Command, output_of
from .console import say
from .folder import DataFolder
from .places import COMMAND, ROOT, cache, digest

MANAGE: Command = ["python", ROOT / "manage.py"]
CATALOGUES = ROOT / "config/locale"
SCHEMA_STAMP = "migrated"
MIGRATIONS = "**/migrations/*.py"


def schema(folder: DataFolder) -> None:
    """A database elsewhere may have been replaced unseen, so only our own is trusted to be as we left it."""
    own = os.environ["DATABASE_URL"] == postgres.url(folder)
    _unless_done(
        folder.cluster / SCHEMA_STAMP if own else None,
        _in_packages(MIGRATIONS),
        "Migrating the database…",
        [*MANAGE, "migrate", "--no-input"],
        "Could not migrate the database." + ("" if own else " Check DATABASE_URL, and that it has PostGIS."),
    )


def require_schema() -> None:
    """Machines that start together must not all migrate."""
    failure = f"The database is not ready. Check DATABASE_URL, and run `{COMMAND} manage migrate` once."
    output_of([*MANAGE, "migrate", "--check", "--skip-checks"], failure)


def schema_fingerprint() -> str:
    return _fingerprint(_in_packages(MIGRATIONS))


def forget_schema(folder: DataFolder) -> None:
    (folder.cluster / SCHEMA_STAMP).unlink(missing_ok=True)


def static_files(folder: DataFolder) -> None:
    _unless_done(
        folder.path / "static/.collected",
        (file for file in (*ROOT.glob("static/**/*"), *_in_packages("**/static/**/*")) if file.is_file()),
        "Collecting static files…",
        [*MANAGE, "collectstatic", "--no-input", "--clear"],
        "Could not collect the static files.",
    )


def translations() -> None:
    """Babel spares the host gettext, and the cache takes the result since the code may be read-only."""
    sources = sorted(CATALOGUES.glob("*/LC_MESSAGES/*.po"))
    if not sources:
        return
    compiled = cache() / f"locale-{_fingerprint(sources)}"
    if not compiled.exists():
        with tempfile.TemporaryDirectory(dir=cache()) as scratch:
            draft = shutil.copytree(CATALOGUES, Path(scratch, "locale"))
            domains = " ".join({source.stem for source in sources})
            command: Command = ["pybabel", "compile", "--directory", draft, "--domain", domains]
            output_of(command, "Could not compile the translations.")
            with suppress(OSError):  # Another copy was first, with the same result.
                draft.rename(compiled)
    os.environ["JINTORI_CATALOGUES"] = str(compiled)


def _in_packages(pattern: str) -> list[Path]:
    return [file for marker in ROOT.glob("*/__init__.py") for file in marker.parent.glob(pattern)]


def _fingerprint(sources: Iterable[Path]) -> str:
    files = sorted([ROOT / "requirements.txt", *sources])
    return digest(*((str(file.relative_to(ROOT)), file.read_bytes()) for file in files))


def _unless_done(
    stamp: Path | None, sources: Iterable[Path], doing: str, command: Command, failure: str
) -> None:
    fingerprint = _fingerprint(sources)
    if stamp and stamp.exists() and stamp.read_text() == fingerprint:
        return
    say(doing)
    output_of(command, failure)
    if stamp:
        stamp.write_text(fingerprint)
