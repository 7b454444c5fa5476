"""The words that the launcher takes."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from .connections import POOL
from .domain import HTTPS_PORT
from .places import COMMAND, IN_CHECKOUT, default_data

COMMANDS = {
    "manage": "run a Django command, such as createsuperuser",
    "backup": "save the whole game to a file, even while it runs",
    "restore": "load a backup into an empty data folder",
    "web": "run only web processes, as one of several machines",
    "worker": "run only workers, as one of several machines",
    "referee": "play scenarios from standard input through the rules",
}
FOR_CONTRIBUTORS = {
    "test": "run the tests, with --all the slow ones too; takes pytest's arguments",
    "lint": "check style, format, types, imports, migrations and scripts",
    "bench": "run the benchmarks",
}
PASS_THEIR_WORDS_ON = {"manage", "referee", *FOR_CONTRIBUTORS}
PORTS = range(65536)
PROCESSES = range(1, 257)


def parse(words: list[str]) -> Namespace:
    """--data may stand anywhere, even among the words that are passed on to another program."""
    common = ArgumentParser(prog=COMMAND, add_help=False, allow_abbrev=False)
    data = os.environ.get("JINTORI_DATA") or default_data()
    common.add_argument("--data", type=Path, default=data, metavar="DIR", help="data folder (%(default)s)")
    end = words.index("--") if "--" in words else len(words)
    options, unknown = common.parse_known_args(words[:end])
    words = unknown + words[end:]
    options.command = words.pop(0) if words and words[0] in COMMANDS | FOR_CONTRIBUTORS else "server"
    if options.command == "manage" and words[:1] in (["backup"], ["restore"]):
        options.command = words.pop(0)
    if options.command in FOR_CONTRIBUTORS and not IN_CHECKOUT:
        common.error(f"{options.command} needs a checkout of the source: use ./run {options.command} there")
    if options.command in PASS_THEIR_WORDS_ON:
        options.words = words
        return options
    parser = ArgumentParser(prog=COMMAND, parents=[common], formatter_class=RawDescriptionHelpFormatter)
    if options.command == "server":
        _add_server_options(parser)
    else:
        parser.prog, parser.description = f"{COMMAND} {options.command}", COMMANDS[options.command]
        if options.command == "web":
            _add_web_options(parser)
        elif options.command == "worker":
            _add_worker_options(parser)
        else:
            parser.add_argument("file", type=Path, metavar="FILE")
    return parser.parse_args(words, options)


def _add_server_options(parser: ArgumentParser) -> None:
    parser.description = "Set up what is missing and start Jintori."
    listed = COMMANDS | FOR_CONTRIBUTORS if IN_CHECKOUT else COMMANDS
    parser.epilog = "other commands:\n" + "\n".join(f"  {name:9}{what}" for name, what in listed.items())
    add = parser.add_argument
    add("--port", type=_within(PORTS), default=8000, metavar="N", help="port to serve on (%(default)s)")
    add("--host", metavar="ADDRESS", help="address to serve on (127.0.0.1; with --lan, all)")
    https = parser.add_mutually_exclusive_group()
    https.add_argument("--lan", action="store_true", help="HTTPS for phones on this network, with a QR code")
    https.add_argument("--domain", type=_domain, metavar="NAME", help="HTTPS for the public, through Caddy")
    add("--https-port", type=_within(PORTS[1:]), default=HTTPS_PORT, metavar="N", help="Caddy's port (443)")
    add("--local-certificate", action="store_true", help="Caddy signs the certificate itself")
    processes: dict[str, Any] = {"type": _within(PROCESSES), "metavar": "N"}
    add("--web", default=1, help="web processes (%(default)s)", **processes)
    add("--workers", default=2, help="play workers on this machine (%(default)s)", **processes)
    add("--of", help="play workers on all machines together", **processes)


def _add_web_options(parser: ArgumentParser) -> None:
    add = partial(parser.add_argument, metavar="N")
    add("--port", type=_within(PORTS), default=8000, help="port to serve on (%(default)s)")
    add("--host", metavar="ADDRESS", help="address to serve on (127.0.0.1)")
    add("--web", type=_within(PROCESSES), default=1, help="web processes (%(default)s)")
    add("--pool", type=_within(POOL), default=POOL[-1], help="database connections of each (%(default)s)")


def _add_worker_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--worker", type=_within(range(256)), required=True, help="the first play worker's number, from 0")
    add("--workers", type=_within(PROCESSES), default=1, help="play workers on this machine (%(default)s)")
    add("--of", type=_within(PROCESSES), required=True, help="play workers on all machines together")
    add("--background", action="store_true", help="also take a share of all the work beside play")


def _within(allowed: range) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) not in allowed:
            raise ArgumentTypeError(f"must be from {allowed[0]} to {allowed[-1]}")
        return int(text)

    return number


def _domain(text: str) -> str:
    try:
        name = text.encode("idna").decode().lower()
    except UnicodeError:
        name = ""
    if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", name):
        raise ArgumentTypeError("must be a bare name such as game.example.org, with no https:// or port")
    return name
