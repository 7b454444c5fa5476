"""Build a conda environment where there is no micromamba: `python THIS PREFIX CACHE CHANNEL SPEC…`."""

import asyncio
import sys
from pathlib import Path

import rattler


async def create(prefix: str, cache: str, channel: str, *specs: str) -> None:
    records = await rattler.solve(
        [channel],
        specs,
        gateway=rattler.Gateway(cache_dir=Path(cache, "index")),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=Path(cache, "packages"), show_progress=False)


if __name__ == "__main__":
    asyncio.run(create(*sys.argv[1:]))
