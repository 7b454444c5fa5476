"""`manage` and `referee`: the project's own programs, inside the environment."""

import os
from argparse import Namespace
from typing import NoReturn

from . import environment, prepare, stores
from .children import Command
from .folder import DataFolder

NEED_NO_DATABASE = {
    *("inspect_track", "makemessages", "compilemessages", "check", "spectacular", "diffsettings"),
    *("sendtestemail", "help", "version", "--help", "-h", "--version"),
}
MIND_THE_SCHEMA_THEMSELVES = {"migrate", "makemigrations", "showmigrations", "sqlmigrate", "dbshell"}


def manage(options: Namespace) -> int:
    words = options.words or ["help"]
    folder = DataFolder(options.data)
    folder.activate()
    environment.activate()
    prepare.translations()
    command = [*prepare.MANAGE, *words]
    if words[0] in NEED_NO_DATABASE:
        stores.name_own(folder)
        _become(command)
    with stores.for_command(folder, migrate=words[0] not in MIND_THE_SCHEMA_THEMSELVES) as supervisor:
        if words[0] == "migrate":  # It may go backwards.
            prepare.forget_schema(folder)
        return supervisor.run_beside(command)


def referee(options: Namespace) -> NoReturn:
    environment.activate()
    _become(["python", "-m", "territory.rules.referee", *options.words])


def _become(command: Command) -> NoReturn:
    os.execvp(command[0], tuple(command))
