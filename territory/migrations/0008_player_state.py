"""A plain name for what a game remembers of a player."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("territory", "0007_void_changes"), ("outings", "0002_first_doorsteps")]

    operations = [
        migrations.RenameModel("Seat", "PlayerState"),
        migrations.RemoveConstraint("playerstate", "one_seat"),
        migrations.AddConstraint(
            "playerstate", models.UniqueConstraint(fields=("player", "world"), name="one_player_state")
        ),
    ]
