"""Signing up and tokens, for programs."""

from typing import Any

from django.contrib.auth import authenticate
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib import rates
from config.lib.errors import first_fault
from config.lib.refusals import Refusal

from . import accounts
from .authentication import BearerAuthentication, player_of, refuse_if_suspended, secret_in
from .models import Player, Token, digest
from .schema import answers


def validated(
    serializer: type[serializers.Serializer[Any]], request: Request, **options: Any
) -> dict[str, Any]:
    body = serializer(data=request.data, **options)
    body.is_valid(raise_exception=True)
    return dict(body.validated_data)


def asked_for(serializer: type[serializers.Serializer[Any]], request: HttpRequest) -> dict[str, Any]:
    """The query of a page or of a route."""
    query = serializer(data=request.GET)
    if not query.is_valid():
        raise Refusal("invalid", first_fault(query.errors), status=400)
    return dict(query.validated_data)


class CredentialsSerializer(serializers.Serializer[None]):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(max_length=1024, trim_whitespace=False, write_only=True)


class SignupSerializer(CredentialsSerializer):
    email = serializers.EmailField(required=False, allow_blank=True, max_length=254)


class LoginSerializer(CredentialsSerializer):
    name = serializers.CharField(
        default="", allow_blank=True, max_length=60, help_text="What the token is for."
    )


class TokenSerializer(serializers.Serializer[None]):
    username = serializers.CharField()
    token = serializers.CharField(help_text="Shown once. Send it as `Authorization: Bearer TOKEN`.")


class Players(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(request=SignupSerializer, responses=answers(TokenSerializer, 201))
    def post(self, request: Request) -> Response:
        """Signs up."""
        accounts.admit(rates.address_of(request))
        player = accounts.sign_up(**validated(SignupSerializer, request))
        return Response({"username": player.username, "token": Token.issue(player)}, status=201)


class Tokens(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(request=LoginSerializer, responses=answers(TokenSerializer, 201))
    def post(self, request: Request) -> Response:
        """Gives a new token for a name and password."""
        body = validated(LoginSerializer, request)
        player = authenticate(request, username=body["username"], password=body["password"])
        if not isinstance(player, Player):
            raise Refusal("bad_credentials", _("The name or the password is wrong."), status=401)
        refuse_if_suspended(player)
        secret = accounts.issue_token(player, body["name"])
        return Response({"username": player.username, "token": secret}, status=201)


class CurrentToken(APIView):
    authentication_classes = (BearerAuthentication,)

    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request) -> Response:
        """Revokes the token that this request carries."""
        secret = secret_in(request.headers["Authorization"]) or ""
        accounts.revoke_token(get_object_or_404(player_of(request).tokens, digest=digest(secret)))
        return Response(status=204)
