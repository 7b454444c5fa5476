import hashlib
from typing import Any

import django.core.validators
import orjson
from django.conf import settings
from django.db import migrations, models


def limit_foundings(apps: Any, schema_editor: Any) -> None:
    """Play reads a world's ruleset. Commands in the log keep the one that they were played under."""
    World, Ruleset = apps.get_model("territory", "World"), apps.get_model("territory", "Ruleset")
    World.objects.filter(practice=True).update(found_loss_percent=None)
    for world in World.objects.filter(practice=False):
        values = world.ruleset.values | {"found_loss_percent": world.found_loss_percent}
        digest = hashlib.sha256(orjson.dumps(values, option=orjson.OPT_SORT_KEYS)).hexdigest()[:16]
        Ruleset.objects.get_or_create(digest=digest, defaults={"values": values})
        World.objects.filter(pk=world.pk).update(ruleset_id=digest)


class Migration(migrations.Migration):
    dependencies = [
        ("territory", "0006_hidden_trails"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="landchange",
            name="void",
            field=models.BooleanField(
                db_default=False,
                help_text="It counts for nothing: a moderator took it back, or it is such a taking back.",
            ),
        ),
        migrations.AddField(
            model_name="landchange",
            name="void_m2",
            field=models.FloatField(
                db_default=0, help_text="Of land brought to a clan: what was gained by void changes."
            ),
        ),
        migrations.AddField(
            model_name="world",
            name="found_loss_percent",
            field=models.IntegerField(
                blank=True,
                default=5,
                help_text="Rivals' foundings take at most this much of a side's land in a day.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="daily loss to foundings (%)",
            ),
        ),
        migrations.AddIndex(
            model_name="landchange",
            index=models.Index(
                condition=models.Q(("kind", "found")),
                fields=["world", "before", "at"],
                name="lost_to_foundings",
            ),
        ),
        migrations.AddIndex(
            model_name="landchange",
            index=models.Index(
                condition=models.Q(("kind", "leave")), fields=["world", "id"], name="changes_by_leaving"
            ),
        ),
        migrations.RunPython(limit_foundings, migrations.RunPython.noop),
    ]
