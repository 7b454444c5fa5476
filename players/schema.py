"""What the OpenAPI schema says of tokens and errors."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "players.authentication.BearerAuthentication"
    name = "bearer"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class RefusalSerializer(serializers.Serializer[None]):
    reason = serializers.CharField(help_text="A code for programs.")
    message = serializers.CharField(help_text="A sentence for the player.")
    retry_after = serializers.IntegerField(required=False, help_text="Seconds, when waiting will help.")


def answers(shape: object, status: int | tuple[int, str] = 200) -> dict[Any, Any]:
    """A route's `responses`: its own, and the refusal that any route can give."""
    return {status: shape, "4XX": RefusalSerializer, 503: RefusalSerializer}
