from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("territory", "0012_match_outages"),
        ("seasons", "0002_plain_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="world",
            name="season_begun_by",
            field=models.BigIntegerField(editable=False, null=True),
        ),
        migrations.RunSQL(
            """UPDATE territory_world w SET season_begun_by = last.command
               FROM (SELECT world_id, max(command) AS command FROM seasons_season GROUP BY 1) last
               WHERE w.id = last.world_id;
               SET CONSTRAINTS ALL IMMEDIATE""",
            migrations.RunSQL.noop,
        ),
        migrations.AddIndex(
            model_name="world",
            index=models.Index(fields=["season_ends_at"], name="world_by_season_end"),
        ),
        migrations.AddIndex(
            model_name="world",
            index=models.Index(
                condition=models.Q(("atlas_of", None), ("is_atlas", True)),
                fields=["id"],
                name="closed_atlases",
            ),
        ),
    ]
