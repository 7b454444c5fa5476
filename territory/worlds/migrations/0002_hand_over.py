"""Quiet zones and erasures go to the app `trails`. Their tables are renamed, and no row moves."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("privacy", "0001_initial"), ("outings", "0002_first_doorsteps")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable("QuietZone", "trails_quietzone"),
                migrations.AlterModelTable("Erasure", "trails_erasure"),
            ],
            state_operations=[migrations.DeleteModel("QuietZone"), migrations.DeleteModel("Erasure")],
        )
    ]
