"""The private environment: programs from conda-forge, and the pinned libraries.

Each is named by a hash of what it holds, so checkouts and data folders share one, and an upgrade
never changes the files under a running server.
"""

import os
import shutil
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from .children import Command, output_of
from .console import say
from .locks import Lock
from .places import ROOT, cache, digest, home

RATTLER = "py-rattler==0.30.0"
CADDY = ("caddy=2.11",)
GECKODRIVER = ("geckodriver=0.37",)
NODE = ("nodejs=24",)
FROM_NPM = ("@biomejs/biome@2.6.12", "typescript@7.1.2", "@types/leaflet@1.9.23", "@types/geojson@7946.0.16")
PROGRAMS = (
    "python=3.13",
    "postgresql=18",
    "postgis=3.6",
    "valkey-server=9",
    "libgdal-core=3",
    "geos=3",
    "sqlite>=3.45",  # The solver may otherwise pick one too old for GDAL.
    "openssl=3",
    "uv",
)


def activate(*, with_tools: bool = False) -> None:
    """Build what is missing, and make it the environment of every process started from here on."""
    prefix = cache() / f"env-{digest(PROGRAMS, _pins('requirements.txt'))}"
    _once(prefix / ".programs", "Python, PostgreSQL, PostGIS and Valkey", lambda: _create(prefix, PROGRAMS))
    _once(prefix / ".libraries", "the libraries", lambda: _install(prefix, "requirements.txt"))
    if with_tools:
        marker = prefix / f".tools-{digest(_pins('requirements-dev.txt'))}"
        _once(marker, "the test tools", lambda: _install(prefix, "requirements-dev.txt"))
    for foreign in ("PYTHONHOME", "VIRTUAL_ENV", "PGPORT", "PGSERVICE"):
        os.environ.pop(foreign, None)
    os.environ.update(
        PATH=f"{prefix / 'bin'}{os.pathsep}{os.environ.get('PATH', os.defpath)}",
        PYTHONPATH=str(ROOT),
        PYTHONSAFEPATH="1",  # A `config` folder where the host happens to stand must not shadow ours.
        PYTHONNOUSERSITE="1",
        PROJ_DATA=str(prefix / "share/proj"),
        GDAL_DATA=str(prefix / "share/gdal"),
    )


def caddy() -> Path:
    return _apart("caddy", CADDY)


def geckodriver() -> Path:
    """It drives Firefox in the tests, and Debian has none."""
    return _apart("geckodriver", GECKODRIVER)


def node() -> Path:
    """It runs the scripts' unit tests and their checkers. A host never needs it."""
    return _apart("node", NODE)


def script_checkers() -> Path:
    """Put Biome and tsc on the PATH, and give their node_modules."""
    folder = cache() / f"npm-{digest(FROM_NPM)}"
    modules = folder / "node_modules"
    os.environ["PATH"] = os.pathsep.join([str(modules / ".bin"), str(node().parent), os.environ["PATH"]])
    install: Command = ["npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", *FROM_NPM]
    _once(folder / ".installed", "Biome and TypeScript", lambda: _download(install, "packages from npm"))
    return modules


def _apart(program: str, specs: Sequence[str]) -> Path:
    """A program that few runs need has an environment of its own."""
    prefix = cache() / f"{program}-{digest(specs)}"
    _once(prefix / ".programs", program.capitalize(), lambda: _create(prefix, specs))
    return prefix / "bin" / program


def _pins(requirements: str) -> list[str]:
    return [line for line in (ROOT / requirements).read_text().splitlines() if "==" in line]


def _once(marker: Path, what: str, build: Callable[[], None]) -> None:
    """The marker is written last, so a build that was cut short is made again."""
    if marker.exists():
        return
    umask = os.umask(0o022)  # PostgreSQL may run as another user.
    try:
        cache().mkdir(parents=True, exist_ok=True)
        with Lock(cache() / "install.lock") as lock:
            lock.take("another copy that is installing")
            if not marker.exists():
                say(f"Installing {what} into {marker.parent}…")
                began = time.monotonic()
                build()
                marker.touch()
                say(f"  done in {time.monotonic() - began:.0f} s")
    finally:
        os.umask(umask)


def _download(command: Command, what: str) -> None:
    output_of(
        command,
        f"Could not download {what}. Check the network connection and the free space in {cache()}, "
        "then run the same command again.",
        env=os.environ | {"HOME": str(home())},
    )


def _create(prefix: Path, specs: Sequence[str]) -> None:
    shutil.rmtree(prefix, ignore_errors=True)
    channel = os.environ.get("JINTORI_CONDA_CHANNEL", "conda-forge")
    command: Command
    if micromamba := shutil.which("micromamba"):
        command = [micromamba, "create", "--yes", "--quiet", "--root-prefix", cache() / "mamba"]
        command = [*command, "--prefix", prefix, "--override-channels", "--channel", channel]
    else:
        script = Path(__file__).with_name("fetch_with_rattler.py")
        command = [_rattler_python(), "-I", script, prefix, cache() / "rattler", channel]
    _download([*command, *specs], f"packages from {channel}")


def _rattler_python() -> Path:
    venv = cache() / "bootstrap"
    output_of(
        [sys.executable, "-m", "venv", "--clear", venv],
        "Could not make a virtual environment. On Debian and Ubuntu, install the package python3-venv.",
    )
    python = venv / "bin/python"
    _download([python, "-m", "pip", "install", "--only-binary", ":all:", RATTLER], RATTLER)
    return python


def _install(prefix: Path, requirements: str) -> None:
    """Compiled now, since a part that may not write bytecode would compile it all at every start."""
    command: Command = [prefix / "bin/uv", "pip", "install", "--python", prefix / "bin/python"]
    _download(
        [*command, "--compile-bytecode", "--cache-dir", cache() / "uv", "--requirement", ROOT / requirements],
        f"the libraries of {requirements}",
    )
