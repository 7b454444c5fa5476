from django.db import migrations


class Migration(migrations.Migration):
    """A walker is rewritten for every fix: leave room for that on its page, and do not compress it."""

    dependencies = (("trails", "0005_fixes_by_id"),)

    operations = (
        migrations.RunSQL(
            "ALTER TABLE trails_walker SET (fillfactor = 40, toast_tuple_target = 8160)",
            "ALTER TABLE trails_walker RESET (fillfactor, toast_tuple_target)",
        ),
    )
