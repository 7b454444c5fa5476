from django.db import models

from players.models import Player
from trails.sources.recordings.models import Upload


class ImportedFile(models.Model):
    """What came of one recording that was sent to an atlas. It goes with its upload."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    reason = models.CharField(max_length=30, blank=True, help_text="Why it was skipped.")
    message = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Imported file {self.pk}"
