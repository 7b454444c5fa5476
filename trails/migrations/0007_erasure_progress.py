import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trails", "0006_roomy_walkers"),
    ]

    operations = [
        migrations.AddField(
            model_name="erasure",
            name="last_commands",
            field=models.JSONField(
                help_text="Once the log is searched: the last `seq`, by world.", null=True
            ),
        ),
        migrations.AddField(
            model_name="erasure",
            name="searched_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
    ]
