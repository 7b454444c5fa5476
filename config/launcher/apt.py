"""Debian's packages, which only the tests' browsers need."""

import os
import shutil

from .children import output_of
from .console import say
from .places import AS_ROOT


def can_install() -> bool:
    return AS_ROOT and shutil.which("apt-get") is not None


def install(*packages: str) -> None:
    names = ", ".join(packages)
    say(f"Installing {names} with apt…")
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for step in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
        output_of(["apt-get", *step], f"apt could not install {names}.", env=unattended)
