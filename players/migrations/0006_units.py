from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0005_matches")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="units",
            field=models.CharField(
                choices=[("km", "Kilometres"), ("mi", "Miles")],
                db_default="km",
                default="km",
                editable=False,
                max_length=2,
                verbose_name="units",
            ),
        ),
    ]
