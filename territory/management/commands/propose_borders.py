import time
from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from territory.shards.borders import Traffic, propose
from territory.shards.plan import MAX_SHARDS, current_plan, default_shards
from territory.shards.replanning import apply_plan, recorded_traffic


class Command(BaseCommand):
    help = "Proposes borders from recorded play, so that load is even and few commands need two shards."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--shards", type=int, help="how many; by default, as many as now")
        parser.add_argument("--days", type=float, default=7, help="of play to go by (7)")
        parser.add_argument("--apply", action="store_true", help="put the proposal in force")

    def handle(self, *, shards: int | None, days: float, apply: bool, **_: Any) -> None:
        now = current_plan()
        count = len(now.numbers) if shards is None else shards
        if not 1 <= count <= MAX_SHARDS or not 0 < days <= 365:
            raise CommandError(f"--shards is from 1 to {MAX_SHARDS}, and --days above 0 and at most 365.")
        traffic = recorded_traffic(timezone.now() - timedelta(days=days))
        if not traffic.needs and shards is None:
            raise CommandError("Nothing was played in that time, so there is nothing to go by.")
        proposal = default_shards(count)
        if traffic.needs:
            proposal = propose(traffic, count, proposal)
            if count == len(now.numbers) and traffic.cost(proposal) >= traffic.cost(now.shards):
                proposal = now.shards
            self._compare(traffic, now.shards, proposal)
        if proposal == now.shards:
            self.stdout.write("No better borders were found. Nothing changes.")
        elif apply:
            started = time.monotonic()
            apply_plan(proposal)
            self.stdout.write(f"Applied. Play paused for at most {time.monotonic() - started:.2f} s.")
        else:
            self.stdout.write("Run this again with --apply to put it in force.")

    def _compare(self, traffic: Traffic, *plans: bytes) -> None:
        shares = [traffic.shares(plan) for plan in plans]
        rows = [(f"load of shard {n}", [some[n] for some in shares]) for n in sorted(set(b"".join(plans)))]
        rows.append(("busiest shard", [max(some.values()) for some in shares]))
        rows.append(("cross-shard commands", [traffic.crossing(plan) for plan in plans]))
        self.stdout.write(f"{traffic.needs.total()} commands in {len(traffic.load)} blocks")
        self.stdout.write(f"{'':22}{'before':>8}{'after':>8}")
        for name, (before, after) in rows:
            self.stdout.write(f"{name:22}{before:8.1%}{after:8.1%}")
