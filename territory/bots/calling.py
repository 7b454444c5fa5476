"""An open page calls for bots once a second. Nothing else does, so they rest when nobody is watching."""

from contextlib import suppress

from celery import current_app

from config.lib.broker import BROKER_ERRORS, first_within
from territory.rules.blocks import Box, wrap_lng

# Each square of this many degrees has bots of its own.
DISTRICT_DEGREES = 0.02


def call_bots(world_id: int, view: Box) -> None:
    lat, lng = (view.south + view.north) / 2, wrap_lng((view.west + view.east) / 2)
    district = f"{world_id}:{lat // DISTRICT_DEGREES:.0f}:{lng // DISTRICT_DEGREES:.0f}"
    with suppress(*BROKER_ERRORS):
        if abs(lat) < 80 and first_within(f"bots:{district}", 0.9):
            current_app.send_task(
                "territory.tasks.move_bots", [world_id, district, lat, lng], expires=1, retry=False
            )
