from django.db import migrations


class Migration(migrations.Migration):
    dependencies = (("trails", "0003_privacy"),)

    operations = (migrations.RemoveField("erasure", "due_at"),)
