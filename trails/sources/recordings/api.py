from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers as s
from rest_framework.decorators import api_view, parser_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.rates import spend
from players.api import validated
from players.authentication import player_of
from players.schema import answers
from territory.games import GAMES
from territory.worlds.access import world_for
from trails.intake.verdicts import IgnoredSerializer
from trails.logbook.serializers import WhySerializer

from . import deleting
from .accepting import accept
from .models import Upload
from .results import result_of

# For one player: (uploads, seconds).
UPLOADS = (300, 3600)
MOVES = [move for game in GAMES.values() if game.drafting for move in game.drafting.moves]


@extend_schema_field(OpenApiTypes.BINARY)
class SentFile(s.FileField):
    """The schema would call a plain `FileField` a URL."""


class NewUploadSerializer(s.Serializer[Any]):
    file = s.ListField(
        child=SentFile(allow_empty_file=True), allow_empty=False, help_text="A recording, or some photos."
    )
    found = s.BooleanField(
        default=None,
        allow_null=True,
        help_text="Practice worlds: found at the first point. By default, only if land needs a base.",
    )
    do = s.ChoiceField(
        ["found", *MOVES], default="", help_text="The first photo's move. By default, the draft's next."
    )
    ask = s.BooleanField(
        default=False,
        help_text="Refuse, as `doorstep`, photos that would show a place in a private doorstep.",
    )


class GainSerializer(s.Serializer[Any]):
    pieces = s.IntegerField(help_text="Cells or triangles.")
    area_m2 = s.IntegerField()


class UploadSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    url = s.CharField()
    page = s.CharField()
    name = s.CharField()
    state = s.ChoiceField(["queued", "reading", "playing", "done", "refused"])
    progress = s.FloatField(help_text="From 0 to 1.")
    reason = s.CharField(allow_null=True, help_text="Why the file, or one of its moves, was refused.")
    message = s.CharField(allow_null=True)
    points = s.IntegerField()
    metres = s.IntegerField()
    started_at = s.DateTimeField(allow_null=True)
    damaged = s.BooleanField(help_text="Only the file's intact points were read.")
    gained = GainSerializer()
    outings = s.ListField(child=s.IntegerField(), help_text="The ids of its outings, oldest first.")
    why = WhySerializer(allow_null=True, help_text="Why a recording that was played gained nothing.")
    summary = s.CharField(help_text="The result in a line, for the player.")
    skipped = IgnoredSerializer(many=True)


@extend_schema(request=NewUploadSerializer, responses=answers(UploadSerializer, 202))
@api_view(["POST"])
@parser_classes([MultiPartParser])
def uploads(request: Request, slug: str) -> Response:
    """Takes a GPX, TCX, FIT or KML recording, plain, gzipped or in a ZIP, or geotagged photos. See `url`."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("uploads", player.pk, *UPLOADS)
    sent = validated(NewUploadSerializer, request)
    result = result_of(accept(world, player, sent["file"], sent["found"], sent["do"], sent["ask"]))
    return Response(result, status=202, headers={"Location": result["url"]})


class OneUpload(APIView):
    @extend_schema(responses=answers(UploadSerializer))
    def get(self, request: Request, slug: str, upload_id: int) -> Response:
        return Response(result_of(self._own(request, slug, upload_id)))

    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request, slug: str, upload_id: int) -> Response:
        """Deletes a finished recording with its outings. The land stays."""
        deleting.delete(self._own(request, slug, upload_id))
        return Response(status=204)

    def _own(self, request: Request, slug: str, upload_id: int) -> Upload:
        return get_object_or_404(
            player_of(request).uploads, world=world_for(request.user, slug), pk=upload_id
        )
