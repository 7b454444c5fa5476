from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("territory", "0011_shards_by_world")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="followed_at",
            field=models.FloatField(help_text="When the server last saw it wait for late fixes.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="back_at",
            field=models.FloatField(
                help_text="When the server came back, if it was away meanwhile.", null=True
            ),
        ),
    ]
