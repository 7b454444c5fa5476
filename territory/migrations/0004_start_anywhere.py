from django.db import migrations

OLD = "Leave your land, walk a loop and take all that it encloses."
NEW = "Start anywhere, walk a loop and take the land inside."


def reword(old, new):
    """A description that the host never changed is translated when shown, so it must be today's."""

    def run(apps, schema_editor):
        apps.get_model("territory", "World").objects.filter(description=old).update(description=new)

    return run


class Migration(migrations.Migration):
    dependencies = [("territory", "0003_outings")]

    operations = [migrations.RunPython(reword(OLD, NEW), reword(NEW, OLD))]
