"""The games as moderators edit them. A new game gets an `Editor` and a place in this list."""

from .base import Editor
from .hexes import HexEditor
from .triangles import TriangleEditor

EDITORS: dict[str, Editor] = {editor.game.name: editor for editor in (HexEditor(), TriangleEditor())}
