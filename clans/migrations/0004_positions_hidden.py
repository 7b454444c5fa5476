from typing import Any

from django.db import migrations, models


def hide_positions(apps: Any, schema_editor: Any) -> None:
    """Sharing was on unless it was turned off, so no stored "on" is known to be a choice."""
    for name in ("Membership", "JoinRequest"):
        apps.get_model("clans", name)._base_manager.update(shares_position=False)


class Migration(migrations.Migration):
    dependencies = [
        ("clans", "0003_clans"),
    ]

    operations = [
        migrations.AlterField(
            model_name="clan",
            name="admission",
            field=models.CharField(
                choices=[("open", "Open to all"), ("request", "By request"), ("invitation", "By invitation")],
                default="request",
                help_text="Members see the clan's trails live. An invitation link works whichever you choose.",
                max_length=10,
                verbose_name="who can join",
            ),
        ),
        migrations.AlterField(
            model_name="joinrequest",
            name="shares_position",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="membership",
            name="shares_position",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(hide_positions, migrations.RunPython.noop),
    ]
