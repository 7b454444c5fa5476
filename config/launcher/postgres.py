"""The server's own PostgreSQL, reached by a unix socket inside the data folder and by nothing else."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from .children import output_of
from .console import Failure, say
from .folder import DataFolder
from .places import AS_ROOT, cache
from .supervisor import Part

NAME = "jintori"

# PostgreSQL refuses root, and `nobody` may not be able to walk down to the data folder. So it is
# started inside its cluster and knows it by this name, which is also short enough for a socket.
HERE = "/proc/self/cwd"

SETTINGS = {
    "listen_addresses": "",
    "unix_socket_directories": HERE,
    "jit": "off",
    # Statements, their parameters and the text of errors hold positions and tokens.
    "log_min_messages": "log",
    "log_statement": "none",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_parameter_max_length": "0",
    "log_checkpoints": "off",
}

# Defaults, which a host may change in the cluster's postgresql.conf.
TUNING = {"max_connections": "200", "shared_buffers": "256MB", "random_page_cost": "1.1", "timezone": "UTC"}


def url(folder: DataFolder) -> str:
    """The socket's folder stands as the host, since Django's dbshell would miss it in the query."""
    sockets = quote(str(folder.short_path() / folder.cluster.name), safe="")
    return f"postgresql://{NAME}@{sockets}/{NAME}"


def part(folder: DataFolder, *, durable: bool) -> Part:
    if not folder.cluster.exists():
        _create_cluster(folder.cluster)
    settings = SETTINGS | {"fsync": "on" if durable else "off"}
    return Part(
        "postgres",
        ["postgres", "-D", HERE, *(f"--{name}={value}" for name, value in settings.items())],
        stop_signal=signal.SIGINT,
        orphan_signal=signal.SIGINT,
        grace_s=60,
        log=folder.logs / "postgres.log",
        options=_inside(folder.cluster),
    )


def answers(database_url: str) -> bool:
    return subprocess.run(["pg_isready", "--quiet", "--dbname", database_url], check=False).returncode == 0


def number(statement: str) -> int:
    return int(client("Could not read the database.", "psql", "-XAtc", statement).split()[-1])


def client(failure: str, *command: str) -> str:
    """Run one of PostgreSQL's programs, keeping the password off its command line."""
    url = urlsplit(os.environ["DATABASE_URL"])
    secret = {"PGPASSWORD": unquote(url.password)} if url.password else {}
    server = url.netloc.replace(f":{url.password}@", "@")
    address = f"postgresql://{server}{url.path}" + (f"?{url.query}" if url.query else "")
    return output_of([*command, "--no-password", f"--dbname={address}"], failure, env=os.environ | secret)


def _inside(cluster: Path) -> dict[str, Any]:
    """How to start a PostgreSQL program in the cluster, as its owner."""
    if not AS_ROOT:
        return {"cwd": cluster}
    if closed := [step for step in (cache(), *cache().parents) if not step.stat().st_mode & 0o001]:
        raise Failure(
            f"PostgreSQL will not run as root, and other users cannot enter {closed[-1]} to reach its "
            "programs. Set JINTORI_CACHE to a folder that they can enter, or leave it unset."
        )
    if cluster.stat().st_uid == 0:  # New, or copied here by root.
        nobody = pwd.getpwnam("nobody")
        for path in (*cluster.rglob("*"), cluster):
            os.chown(path, nobody.pw_uid, nobody.pw_gid, follow_symlinks=False)
    owner = cluster.stat()
    return {"cwd": cluster, "user": owner.st_uid, "group": owner.st_gid, "extra_groups": []}


def _create_cluster(cluster: Path) -> None:
    """It takes its real name only once it is whole, so an interrupted first start leaves no half of one."""
    say("Creating the database…")
    draft = cluster.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    failure = f"Could not create a database in {cluster}."
    output_of(
        [
            *("initdb", "-D", HERE, "--username", NAME, "--auth", "trust", "--encoding", "UTF8"),
            *("--locale", "C", "--locale-provider", "builtin", "--builtin-locale", "C.UTF-8"),
            *(f"--set={name}={value}" for name, value in TUNING.items()),
        ],
        failure,
        **_inside(draft),
    )
    with tempfile.TemporaryFile("w+") as statement:
        statement.write(f"CREATE DATABASE {NAME}\n")
        statement.seek(0)
        single_user = ["postgres", "--single", "-D", HERE, "--exit_on_error=on", "postgres"]
        output_of(single_user, failure, stdin=statement, **_inside(draft))
    draft.rename(cluster)
