"""Runs the benchmarks named, or all, and prints a Markdown table. Exits with 1 if a target is missed."""

import argparse
import os
import pkgutil
import platform
import re
import sys
from importlib import import_module
from pathlib import Path

from . import Row

FOLDER = Path(__file__).parent


def benchmarks() -> list[str]:
    """Read rather than imported, so that running one benchmark does not load what the others need."""
    names = [module.name for module in pkgutil.iter_modules([str(FOLDER)]) if not module.ispkg]
    return [name for name in names if re.search(r"^def rows\(", (FOLDER / f"{name}.py").read_text(), re.M)]


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{model[1] if model else platform.machine()}, {os.process_cpu_count()} cores, {memory:.0f} GiB, "
        f"{platform.system()}, Python {platform.python_version()}"
    )


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def amount(value: float, unit: str) -> str:
    if unit == "s" and value < 1:
        value, unit = (value * 1e3, "ms") if value >= 1e-4 else (value * 1e6, "µs")
    return f"{figure(value)} {unit}"


def line(row: Row) -> str:
    times = "× faster" if row.faster else "×"
    floor = row.faster or row.at_least
    target = f"≥ {floor:g}{times}" if floor else "" if row.at_most is None else f"≤ {row.at_most:g}×"
    baseline = f"{amount(row.baseline, row.unit)}, {row.against}"
    met = {True: "yes", False: "**no**", None: ""}[row.met]
    cells = [row.work, amount(row.ours, row.unit), baseline, figure(row.ratio) + times, target, met]
    return f"| {' | '.join(cells)} |"


def main() -> int:
    known = benchmarks()
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("names", nargs="*", choices=known, metavar="name", help=", ".join(known))
    names = parser.parse_args().names or known
    print(f"{hardware()}\n\n| work | ours | baseline | ratio | target | met |\n|---|--:|---|--:|---|---|")
    missed = False
    for name in names:
        for row in import_module(f"{__package__}.{name}").rows():
            print(line(row), flush=True)
            missed |= row.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
