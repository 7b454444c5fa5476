"""The CPU time and the memory of a server's processes, by part. Linux only."""

import os
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

PLAYERS = "simulated players"


def _processes():
    """Each as its id, its parent's, its name, and the CPU seconds of it and of its children that ended."""
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            name, _, rest = stat.read_text().partition("(")[2].rpartition(")")
            fields = rest.split()
            ticks = sum(map(int, fields[11:15]))
            yield int(stat.parent.name), int(fields[1]), name, ticks / os.sysconf("SC_CLK_TCK")


def _by_part(stack):
    """The database and the broker are children of the launcher that started this benchmark."""
    children, seconds, tops = defaultdict(list), {}, {}
    for pid, parent, name, used in _processes():
        children[parent].append(pid)
        seconds[pid] = used
        if parent == os.getppid() and pid != os.getpid():
            tops[pid] = "PostgreSQL" if name == "postgres" else "broker"
    tops |= {pid: part.partition("-")[0] for part, pid in stack.pids().items()}
    for top, part in tops.items():
        family = [top]
        for pid in family:
            family += [child for child in children[pid] if child not in tops]
            yield part, pid, seconds.get(pid, 0)
    yield "launcher", stack.process.pid, 0


def cpu_seconds(stack):
    used = Counter({PLAYERS: time.process_time()})
    for part, _pid, seconds in _by_part(stack):
        used[part] += seconds
    return used


def megabytes(stack):
    """Proportional set size, so that shared pages count once."""
    used = Counter()
    for part, pid, _seconds in _by_part(stack):
        with suppress(OSError, IndexError):
            used[part] += int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1e3
    return used
