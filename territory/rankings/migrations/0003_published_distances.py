from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0002_outings"),
    ]

    operations = [
        migrations.AddField(
            model_name="distance",
            name="published_metres",
            field=models.FloatField(db_default=0, help_text="What `metres` was at the last hourly chore."),
        ),
        migrations.RunSQL("UPDATE rankings_distance SET published_metres = metres", migrations.RunSQL.noop),
    ]
