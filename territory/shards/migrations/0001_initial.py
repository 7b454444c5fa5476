from django.db import migrations


class Migration(migrations.Migration):
    initial = True

    dependencies = [("territory", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="SetAside",
            fields=[],
            options={
                "verbose_name": "set-aside command",
                "verbose_name_plural": "set-aside commands",
                "proxy": True,
                "default_permissions": ("view",),
                "indexes": [],
                "constraints": [],
            },
            bases=("territory.playedcommand",),
        ),
        migrations.CreateModel(
            name="ShardMap",
            fields=[],
            options={
                "verbose_name": "shard",
                "verbose_name_plural": "shards",
                "proxy": True,
                "default_permissions": ("view",),
                "indexes": [],
                "constraints": [],
            },
            bases=("territory.shard",),
        ),
    ]
