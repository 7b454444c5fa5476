"""Reads routes.txt, and the files named like it that list the routes of one subject."""

import re
from pathlib import Path
from typing import NamedTuple

ROLES = ("visitor", "member", "leader", "rival", "moderator", "administrator")
# Of a stock view, which answers 403 for a kind of row and 404 for one row.
REFUSED = "403|404"


class Line(NamedTuple):
    method: str
    path: str
    outcomes: dict
    sent: str = ""


def filled(text, value_of):
    return re.sub(r"<(\w+)>", lambda name: str(value_of(name[1])), text)


def _stock_views(model, lists, opens, adds, posts, deletes):
    root = f"/admin/{model}/"
    row = f"{root}<{model.partition('/')[2]}>/"
    for method, path, allowed, outcome, sent in [
        ("GET", root, lists, "see", ""),
        ("GET", row, "LRMA", "see", ""),  # It only redirects to the next.
        ("GET", row + "change/", opens, "see", ""),
        ("GET", row + "history/", opens, "see", ""),
        ("GET", root + "add/", adds, "see", ""),
        ("POST", root + "add/", adds, "see", ""),
        ("POST", row + "change/", posts, "see", ""),
        ("GET", row + "delete/", deletes, "see", ""),
        ("POST", row + "delete/", deletes, "do", "post=yes"),
    ]:
        inside = {role: outcome if role[0].upper() in allowed else REFUSED for role in ROLES}
        yield Line(method, path, inside | {"visitor": "login", "member": "login"}, sent)


def _read():
    files = sorted(Path(__file__).parent.glob("routes*.txt"))
    for text in (line for file in files for line in file.read_text().splitlines()):
        if text.startswith("MODEL"):
            yield from _stock_views(*text.split()[1:])
        elif text and not text.startswith("#"):
            method, path, *rest = text.split(maxsplit=2 + len(ROLES))
            yield Line(method, path, dict(zip(ROLES, rest[: len(ROLES)], strict=True)), *rest[len(ROLES) :])


TABLE = list(_read())
