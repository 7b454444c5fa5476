"""`./run referee`: one JSON scenario a line in, one JSON answer a line out, with no database and no clock."""

import signal
import sys
import traceback
from codecs import BOM_UTF8
from importlib import import_module
from typing import IO, Any

import orjson

# Each module has `answer(scenario)`, and is loaded when its game is first asked for.
GAMES = {
    "hexes": "territory.rules.hexes.scenario",
    "triangles": "territory.rules.triangles.scenario",
}
MAX_LINE_BYTES = 256 * 2**20  # Room for over ten million cells.


def serve(source: IO[bytes], sink: IO[bytes], limit: int = MAX_LINE_BYTES) -> None:
    """Answer every line, even an empty one, so that a caller can pair answers with lines by counting."""
    while line := source.readline(limit + 1):
        if len(line) > limit and not line.endswith(b"\n"):
            while line and not line.endswith(b"\n"):
                line = source.readline(2**20)
            reply = {"error": f"The line is longer than the limit of {limit:,} bytes."}
        else:
            reply = _reply_to(line)
        sink.write(orjson.dumps(reply, option=orjson.OPT_APPEND_NEWLINE))
        sink.flush()


def _reply_to(line: bytes) -> dict[str, Any]:
    try:
        return _answer(line)
    except ValueError as error:
        return {"error": str(error)}
    except Exception as error:  # A fault of ours must not cost the caller the lines that follow.
        traceback.print_exc()
        return {"error": f"The referee failed on this scenario ({type(error).__name__})."}


def _answer(line: bytes) -> dict[str, Any]:
    if line.isspace():
        raise ValueError("The line is empty; each line must hold one scenario.")
    try:
        scenario = orjson.loads(line.removeprefix(BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise ValueError(f"The line is not JSON in UTF-8: {error.msg} (column {error.colno}).") from None
    if not isinstance(scenario, dict):
        raise ValueError("A scenario must be a JSON object.")
    game = scenario.get("game")
    if not isinstance(game, str) or game not in GAMES:
        raise ValueError(f'"game" must be one of {", ".join(GAMES)}.')
    return import_module(GAMES[game]).answer(scenario)


def main() -> None:
    # End quietly on Ctrl-C or a closed pipe, as any filter does.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    serve(sys.stdin.buffer, sys.stdout.buffer)


if __name__ == "__main__":
    main()
