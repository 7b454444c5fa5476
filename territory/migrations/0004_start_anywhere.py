from collections.abc import Callable
from typing import Any

from django.db import migrations

OLD = "Leave your land, walk a loop and take all that it encloses."
NEW = "Start anywhere, walk a loop and take the land inside."


def reword(old: str, new: str) -> Callable[[Any, Any], None]:
    """A description that the host never changed is translated when shown, so it must be today's."""

    def run(apps: Any, schema_editor: Any) -> None:
        apps.get_model("territory", "World").objects.filter(description=old).update(description=new)

    return run


class Migration(migrations.Migration):
    dependencies = [("territory", "0003_outings")]

    operations = [migrations.RunPython(reword(OLD, NEW), reword(NEW, OLD))]
