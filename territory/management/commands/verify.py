from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from territory.models import World
from territory.verify.checkpoints import adopt, checkpoint_and_prune
from territory.verify.comparing import Difference, examine

MAX_SHOWN = 50


class Command(BaseCommand):
    help = "Replays each world's log through the rules and compares it with the database. Play may go on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        then = parser.add_mutually_exclusive_group()
        then.add_argument(
            "--checkpoint", action="store_true", help="also checkpoint clean worlds and delete old commands"
        )
        then.add_argument("--adopt", metavar="WORLD", help="first accept this world's map as it is stored")

    def handle(self, **options: Any) -> None:
        if slug := options["adopt"]:
            if not (world := World.objects.filter(slug=slug).first()):
                raise CommandError(f"There is no world called {slug}.")
            adopt(world)
        differences = checkpoint_and_prune() if options["checkpoint"] else self._examine_all()
        for difference in differences[:MAX_SHOWN]:
            self.stdout.write(str(difference))
        if differences:
            raise CommandError(f"Differences between the database and the log: {len(differences)}.")
        self.stdout.write("Every world equals its log.")

    def _examine_all(self) -> list[Difference]:
        differences = []
        for world in World.objects.all():
            finding = examine(world)
            self.stdout.write(f"{world.slug}: replayed {finding.commands} commands")
            differences += finding.differences
        return differences
