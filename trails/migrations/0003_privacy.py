"""Takes over the tables of quiet zones and erasures, which exist already."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("trails", "0002_outings"), ("privacy", "0002_hand_over")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Erasure",
                    fields=[
                        (
                            "number",
                            models.BigIntegerField(
                                help_text="The player's id.", primary_key=True, serialize=False
                            ),
                        ),
                        (
                            "due_at",
                            models.DateTimeField(
                                default=django.utils.timezone.now, help_text="Later while a worker has it."
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="QuietZone",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("name", models.CharField(blank=True, max_length=40)),
                        ("lat", models.FloatField()),
                        ("lng", models.FloatField()),
                        ("radius_m", models.IntegerField()),
                        (
                            "player",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="quiet_zones",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "ordering": ("id",),
                    },
                ),
            ]
        )
    ]
