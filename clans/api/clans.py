"""Finding, creating, editing and disbanding clans."""

from django.core.paginator import Paginator
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.api import validated
from players.authentication import player_of
from players.schema import answers

from .. import charter, reading
from ..forms import SearchForm, cleaned
from . import serializers


class ClanView(APIView):
    permission_classes = (IsAuthenticatedOrReadOnly,)
    # Set by `as_view`.
    land_of: reading.LandOf = None  # type: ignore[assignment]

    def described(self, request: Request, clan_id: int, status: int = 200) -> Response:
        clan = get_object_or_404(reading.directory(), pk=clan_id)
        whole = vars(clan) | {
            "member_list": reading.members_of(clan),
            "land": self.land_of(clan.pk, request.user),
        }
        return Response(serializers.ClanDetailSerializer().to_representation(whole), status=status)  # type: ignore[arg-type]


class Clans(ClanView):
    @extend_schema(
        operation_id="clans_list",
        parameters=[
            OpenApiParameter("q", description="Part of a name or tag."),
            OpenApiParameter("page", int),
        ],
        responses=answers(serializers.ClanPageSerializer),
    )
    def get(self, request: Request) -> Response:
        """Clans, the largest first."""
        pages = Paginator(reading.directory(cleaned(SearchForm(request.GET))["q"]), reading.PAGE_SIZE)
        found = {
            "count": pages.count,
            "pages": pages.num_pages,
            "clans": pages.get_page(request.GET.get("page")),
        }
        return Response(serializers.ClanPageSerializer(found).data)

    @extend_schema(
        request=serializers.NewClanSerializer, responses=answers(serializers.ClanDetailSerializer, 201)
    )
    def post(self, request: Request) -> Response:
        """Creates a clan that the caller leads. Their land becomes its land."""
        clan = charter.create(player_of(request), **validated(serializers.NewClanSerializer, request))
        return self.described(request, clan.pk, status=201)


class OneClan(ClanView):
    @extend_schema(responses=answers(serializers.ClanDetailSerializer))
    def get(self, request: Request, clan_id: int) -> Response:
        """A clan, its members, and its land in the worlds that the caller may see."""
        return self.described(request, clan_id)

    @extend_schema(request=serializers.ClanSerializer, responses=answers(serializers.ClanDetailSerializer))
    def patch(self, request: Request, clan_id: int) -> Response:
        """For the leader."""
        charter.edit(
            player_of(request), clan_id, **validated(serializers.ClanSerializer, request, partial=True)
        )
        return self.described(request, clan_id)

    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request, clan_id: int) -> Response:
        """Disbands it. Members get back the land they brought; the rest turns neutral. For the leader."""
        charter.disband(player_of(request), clan_id)
        return Response(status=204)
