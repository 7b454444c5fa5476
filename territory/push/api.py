from base64 import urlsafe_b64decode
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.api import validated
from players.authentication import player_of
from players.schema import answers

from .services import public_key
from .subscribing import subscribe


class PushKeysSerializer(s.Serializer[Any]):
    p256dh = s.RegexField(r"^[A-Za-z0-9_-]{87}=?$", help_text="The browser's public key, in base64url.")
    auth = s.RegexField(r"^[A-Za-z0-9_-]{22}(==)?$", help_text="Its secret of 16 bytes, in base64url.")

    def validate_p256dh(self, key: str) -> str:
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(key + "="))
        except ValueError:
            raise s.ValidationError(_("That is not a public key on the curve P-256.")) from None
        return key


class SubscriptionSerializer(s.Serializer[Any]):
    id = s.IntegerField(read_only=True)
    endpoint = s.CharField(max_length=2000)
    keys = PushKeysSerializer(write_only=True)
    replaces = s.CharField(
        max_length=2000,
        write_only=True,
        required=False,
        help_text="This browser's former endpoint.",
    )
    created_at = s.DateTimeField(read_only=True)


class PushSerializer(s.Serializer[Any]):
    public_key = s.CharField(help_text="The `applicationServerKey` for `PushManager.subscribe`.")
    csrf_token = s.CharField(help_text="For a service worker, which has no page to read one from.")
    subscriptions = SubscriptionSerializer(many=True)


class Push(APIView):
    @extend_schema(responses=answers(PushSerializer))
    def get(self, request: Request) -> Response:
        """The server's key, and the player's browsers that take notifications."""
        own = player_of(request).push_subscriptions.all()
        found = {"public_key": public_key(), "csrf_token": get_token(request), "subscriptions": own}
        return Response(PushSerializer(found).data)

    @extend_schema(request=SubscriptionSerializer, responses=answers(SubscriptionSerializer, 201))
    def post(self, request: Request) -> Response:
        """Takes a browser's `PushSubscription`. Its notifications are in the language of this request."""
        subscription = subscribe(player_of(request), **validated(SubscriptionSerializer, request))
        return Response(SubscriptionSerializer(subscription).data, status=201)


class OneSubscription(APIView):
    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request, subscription_id: int) -> Response:
        """Ends the notifications to one browser."""
        get_object_or_404(player_of(request).push_subscriptions, pk=subscription_id).delete()
        return Response(status=204)
