from itertools import batched
from typing import Any

from django.db import migrations, models

from territory.games.triangles.places import area_of_draft

# Their places used to be where a loop was closed, a trail was stepped on, or a draft had a corner.
TELLING = (
    "captured",
    "land_lost",
    "left_open",
    "trail_cut",
    "cut_rival",
    "trail_expired",
    "draft_cut",
    "cut_draft",
)


def hide_places(apps: Any, schema_editor: Any) -> None:
    apps.get_model("territory", "Event").objects.filter(kind__in=TELLING).update(lat=None, lng=None)
    schema_editor.execute(
        """UPDATE territory_event SET data = data - 'cells'
           WHERE kind IN ('cut_rival', 'trail_cut', 'trail_expired')"""
    )


def move_drafts(apps: Any, schema_editor: Any) -> None:
    for draft in apps.get_model("territory", "Draft").objects.all():
        draft.area = area_of_draft(list(batched(draft.points, 2, strict=True)))
        draft.save(update_fields=["area"])


class Migration(migrations.Migration):
    dependencies = [("territory", "0005_trail_layers")]

    operations = [
        migrations.AddField(
            model_name="trail",
            name="signs",
            field=models.JSONField(
                db_default=[],
                help_text="Who laid which cells: a player's key, whether by tapping, and the cells' numbers. "
                "It decides who sees them, and is no part of play.",
            ),
        ),
        migrations.RunPython(hide_places, migrations.RunPython.noop),
        migrations.RunPython(move_drafts, migrations.RunPython.noop),
    ]
