import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("territory", "0010_atlases"),)

    operations = (
        # A version only tells a running worker that its memory is stale, so none needs keeping.
        migrations.RunSQL("DELETE FROM territory_shard", "DELETE FROM territory_shard"),
        migrations.RenameField("shard", "number", "key"),
        migrations.AlterField(
            "shard",
            "key",
            models.BigIntegerField(
                help_text="See `territory.shards.locks.shard_key`.", primary_key=True, serialize=False
            ),
        ),
        migrations.AddField(
            "shard",
            "world",
            models.ForeignKey(
                db_constraint=False,
                db_index=False,
                default=0,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="territory.world",
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "queuedcommand",
            "bulky",
            models.BooleanField(db_default=False, help_text="It may take long, so no live worker plays it."),
        ),
        migrations.RemoveIndex("queuedcommand", "territory_q_shard_579bab_idx"),
        migrations.AddIndex(
            "queuedcommand", models.Index(fields=["shard", "world", "id"], name="queued_by_shard")
        ),
    )
