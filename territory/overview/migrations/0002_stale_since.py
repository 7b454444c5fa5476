import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("overview", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="tile",
            name="colours",
            field=models.BinaryField(
                help_text="RGBA pixels, deflated, where the PNG does not hold them exactly."
            ),
        ),
        migrations.AddField(
            model_name="stalearea",
            name="at",
            field=models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
        ),
    ]
