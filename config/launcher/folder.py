"""The data folder: all that one server keeps."""

import os
import re
import tomllib
from pathlib import Path

from .console import Failure
from .locks import Lock
from .places import digest, scratch

# A unix socket's path has at most 107 bytes, and must stand in a URL as it is.
FIT_FOR_SOCKETS = re.compile(r"[\w./-]{1,80}", re.ASCII)


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.run = self.path / "run"
        self.logs = self.path / "logs"
        self.cluster = self.path / "postgres"
        self.secret_key = self.path / "secret_key"
        self.settings = self.path / "settings.toml"
        try:
            for folder in (self.path, self.run, self.logs):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise Failure(
                f"Cannot keep data in {self.path}: {error.strerror}. Choose another folder with --data."
            ) from error

    def activate(self) -> None:
        """Put the folder and its settings into the environment. A variable that is set already wins."""
        os.environ["JINTORI_DATA"] = str(self.path)
        if not self.settings.exists():
            return
        try:
            settings = tomllib.loads(self.settings.read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise Failure(f'{self.settings}: {error}. Each line must read NAME = "value".') from error
        for name, value in settings.items():
            if type(value) not in (str, int, float):
                raise Failure(f"{self.settings}: the value of {name} must be a number or text in quotes.")
            os.environ.setdefault(name, str(value))

    def lock(self, name: str) -> Lock:
        return Lock(self.run / f"{name}.lock")

    def short_path(self) -> Path:
        """A name for the folder by which clients can reach the sockets in it."""
        if FIT_FOR_SOCKETS.fullmatch(str(self.path)):
            return self.path
        link = scratch() / digest(str(self.path))
        if not link.is_symlink():
            link.symlink_to(self.path)
        return link
