from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("territory", "0012_match_outages"),
        ("trails", "0004_erasure_without_due"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="storedfix",
            name="trails_stor_player__24837f_idx",
        ),
        migrations.AddIndex(
            model_name="storedfix",
            index=models.Index(fields=["player", "time", "id"], name="fixes_of_a_player"),
        ),
    ]
