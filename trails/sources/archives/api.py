from typing import Any

from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.api import asked_for
from players.authentication import player_of
from players.schema import answers
from territory.shards.queue import lock_senders
from trails.atlas.worlds import required_atlas
from trails.sources.recordings.models import Upload
from trails.sources.recordings.playing import refuse

from .models import ImportedFile

NAMED = 50


class SinceSerializer(s.Serializer[Any]):
    since = s.IntegerField(min_value=0, max_value=2**62, default=0, help_text="The first upload to count.")


class SkippedFilesSerializer(s.Serializer[Any]):
    reason = s.CharField()
    message = s.CharField()
    count = s.IntegerField()
    names = s.ListField(child=s.CharField(), help_text=f"Of the first {NAMED} files.")


class ImportsSerializer(s.Serializer[Any]):
    waiting = s.IntegerField(help_text="Uploads that have not been read to their end.")
    played = s.IntegerField(help_text="Files that gave the atlas an outing.")
    skipped = SkippedFilesSerializer(many=True)


class Imports(APIView):
    @extend_schema(parameters=[SinceSerializer], responses=answers(ImportsSerializer))
    def get(self, request: Request) -> Response:
        """What came of each file in the uploads to the atlas."""
        player, since = player_of(request), asked_for(SinceSerializer, request)["since"]
        # Counted first: 0 means that the rest is final.
        waiting = Upload.objects.unfinished().filter(player=player, world=required_atlas(player)).count()
        files = ImportedFile.objects.filter(player=player, upload__gte=since)
        causes = files.exclude(reason="").values("reason", "message").annotate(count=Count("pk"))
        skipped = []
        for cause in causes.order_by("-count", "reason"):
            its = files.filter(reason=cause["reason"], message=cause["message"]).order_by("pk")
            skipped.append({**cause, "names": list(its.values_list("name", flat=True)[:NAMED])})
        return Response({"waiting": waiting, "played": files.filter(reason="").count(), "skipped": skipped})

    @extend_schema(responses=answers(None, 204))
    @transaction.atomic
    def delete(self, request: Request) -> Response:
        """Cancels the uploads to the atlas that still wait. What was played stays."""
        player = player_of(request)
        lock_senders([player.pk])
        for upload in Upload.objects.unfinished().filter(player=player, world=required_atlas(player)):
            refuse(upload, "cancelled", _("You cancelled this import. What was played by then stays."))
        return Response(status=204)
