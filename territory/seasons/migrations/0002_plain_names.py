"""Plain names for two tables."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("seasons", "0001_initial")]

    operations = [
        migrations.RenameModel("Tenure", "LastVisit"),
        migrations.RenameModel("Relic", "PastLand"),
        migrations.RemoveConstraint("lastvisit", "one_tenure"),
        migrations.AddConstraint(
            "lastvisit", models.UniqueConstraint(fields=("world", "side", "lot"), name="one_last_visit")
        ),
        migrations.AlterField(
            "pastland",
            "season",
            models.ForeignKey("seasons.season", models.CASCADE, related_name="past_land"),
        ),
    ]
