from datetime import timedelta
from typing import Any

from django.db import migrations


def note_what_was_taken_back(apps: Any, schema_editor: Any) -> None:
    """Without this, an earlier undo or rollback would count as a change that later ones must leave alone."""
    Edit, Played = apps.get_model("moderation", "Edit"), apps.get_model("territory", "PlayedCommand")
    LandChange, Season = apps.get_model("territory", "LandChange"), apps.get_model("seasons", "Season")
    void: set[int] = set()
    reversals = Edit.objects.filter(action__in=["undo", "roll_back"], outcome__isnull=False)
    for edit in reversals.order_by("-command"):
        if edit.undoes:
            takes_back = [edit.undoes.command]
        elif edit.player_id and (played := Played.objects.filter(pk=edit.command).first()):
            ended = Season.objects.filter(world_id=edit.world_id, command__lt=edit.command)
            gains = LandChange.objects.filter(
                world_id=edit.world_id,
                player_id=edit.player_id,
                at__gte=played.at - timedelta(days=played.payload["days"]),
                command__range=(max(ended.values_list("command", flat=True), default=0), edit.command),
            )
            commands = gains.exclude(kind__in=["join", "release"]).values_list("command", flat=True)
            takes_back = sorted(commands.distinct())
        else:
            continue  # The log no longer says whose days it covered, so it stays an edit like any other.
        edit.outcome["takes_back"] = takes_back
        edit.save(update_fields=["outcome"])
        if edit.command not in void:
            void.update(takes_back)
        void.add(edit.command)
    LandChange.objects.filter(command__in=void).update(void=True)


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0001_initial"),
        ("seasons", "0001_initial"),
        ("territory", "0007_void_changes"),
    ]

    operations = [migrations.RunPython(note_what_was_taken_back, migrations.RunPython.noop)]
