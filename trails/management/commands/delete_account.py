from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from players.models import Player
from trails.privacy.erasure import close_account


class Command(BaseCommand):
    help = "Deletes an account, as its player could. It cannot be undone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, name: str, **_: Any) -> None:
        player = Player.objects.named(name).first()
        if player is None:
            raise CommandError("No player has that name.")
        close_account(player)
        self.stdout.write("The account is closed. The running server deletes what is left of it.")
