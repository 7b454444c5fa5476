import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models

# The constraints are checked at once, or the table could not be altered afterwards.
SPLIT = """
    SET CONSTRAINTS ALL IMMEDIATE;
    INSERT INTO recordings_part (upload_id, data)
    SELECT id, substring(content FROM start FOR 524288)
    FROM recordings_upload, generate_series(1, length(content), 524288) AS start
    ORDER BY id, start
"""


class Migration(migrations.Migration):
    dependencies = (("recordings", "0001_initial"),)

    operations = (
        migrations.CreateModel(
            name="Part",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("data", models.BinaryField()),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="recordings.upload",
                    ),
                ),
            ],
            options={"ordering": ("id",)},
        ),
        migrations.RunSQL(SPLIT),
        migrations.RemoveField(model_name="upload", name="content"),
        migrations.RemoveField(model_name="upload", name="leased_until"),
        migrations.AddField(
            model_name="upload", name="time_zone", field=models.CharField(default="UTC", max_length=64)
        ),
        migrations.AddField(
            model_name="upload",
            name="outings",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(),
                default=list,
                help_text="The keys of those it was part of.",
                size=None,
            ),
        ),
        migrations.AlterField(
            model_name="upload",
            name="attempts",
            field=models.SmallIntegerField(
                default=0, help_text="How often it was begun since it last got on."
            ),
        ),
    )
