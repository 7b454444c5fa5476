"""What the clan routes take and give. No shape holds a position or an email address."""

from typing import Any

from rest_framework import serializers

from clans import charter, joining
from clans.models import Clan, Entry, Invitation, JoinRequest, Membership, Role
from config.lib.refusals import Refusal


class ClanSerializer(serializers.ModelSerializer[Clan]):
    size = serializers.IntegerField(read_only=True, help_text="How many members it has.")

    class Meta:
        model = Clan
        fields = ("id", *charter.FIELDS, "size", "created_at")


class ClanPageSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    pages = serializers.IntegerField()
    clans = ClanSerializer(many=True)


class MemberSerializer(serializers.ModelSerializer[Membership]):
    username = serializers.CharField(source="player.username")

    class Meta:
        model = Membership
        fields = ("player", "username", "role", "joined_at")


class ContributionSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(
        allow_null=True, help_text="Null for deleted accounts and moderators' gifts."
    )
    area_m2 = serializers.FloatField(help_text="Brought or captured for the clan, even if lost since.")


class LandSerializer(serializers.Serializer[Any]):
    world = serializers.CharField()
    name = serializers.CharField()
    area_m2 = serializers.FloatField()
    contributions = ContributionSerializer(many=True)


class ClanDetailSerializer(ClanSerializer):
    members = MemberSerializer(many=True, source="member_list")
    land = LandSerializer(many=True)

    class Meta:
        model = Clan
        fields = (*ClanSerializer.Meta.fields, "members", "land")


class ConsentSerializer(serializers.Serializer[Any]):
    confirm = serializers.BooleanField(default=False, help_text=joining.MERGE_WARNING)
    shares_position = serializers.BooleanField(default=False, help_text="Shows clanmates where you are.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.pop("confirm"):
            raise Refusal("confirm_merge", joining.MERGE_WARNING, details={"send": {"confirm": True}})
        return attrs


class NewClanSerializer(ConsentSerializer, serializers.ModelSerializer[Clan]):
    class Meta:
        model = Clan
        fields = (*charter.FIELDS, "confirm", "shares_position")


class JoinSerializer(ConsentSerializer):
    code = serializers.CharField(default="", allow_blank=True, max_length=100, help_text="An invitation's.")
    message = serializers.CharField(default="", allow_blank=True, max_length=200)


class RoleSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField(Role.choices, help_text="`leader` hands the clan over.")


class SharingSerializer(serializers.Serializer[Any]):
    shares_position = serializers.BooleanField()


class JoinRequestSerializer(serializers.ModelSerializer[JoinRequest]):
    username = serializers.CharField(source="player.username")

    class Meta:
        model = JoinRequest
        fields = ("id", "clan", "player", "username", "message", "created_at")


class OwnMembershipSerializer(serializers.ModelSerializer[Membership]):
    class Meta:
        model = Membership
        fields = ("clan", "player", "role", "shares_position", "joined_at")


class OwnClanSerializer(serializers.Serializer[Any]):
    membership = OwnMembershipSerializer(allow_null=True)
    request = JoinRequestSerializer(allow_null=True)
    requests_awaiting = serializers.IntegerField(help_text="How many requests the caller could answer.")


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    url = serializers.SerializerMethodField()
    expires_at = serializers.DateTimeField(read_only=True)

    class Meta:
        model = Invitation
        fields = ("id", "code", "url", "note", "days", "max_uses", "uses", "expires_at")

    def get_url(self, invitation: Invitation) -> str:
        return str(self.context["request"].build_absolute_uri(invitation.path))


class EntrySerializer(serializers.ModelSerializer[Entry]):
    player = serializers.StringRelatedField[Any]()
    by = serializers.StringRelatedField[Any](allow_null=True)

    class Meta:
        model = Entry
        fields = ("player", "kind", "by", "at")
