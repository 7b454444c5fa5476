from django.urls import URLPattern, URLResolver, include, path

from .api import clans, me, membership
from .api import running as staff
from .pages import browse, entering, preferences, running
from .reading import LandOf

ACCEPT, DECLINE = {"accept": True}, {"accept": False}

clan_pages = [
    path("join", entering.join, name="clan-join"),
    path("disband", running.disband, name="clan-disband"),
    path("claim", running.claim, name="clan-claim"),
    path("members/<int:player_id>/expel", running.expel, name="clan-expel"),
    path("requests/<int:request_id>/accept", running.answer, ACCEPT, name="clan-accept"),
    path("requests/<int:request_id>/decline", running.answer, DECLINE, name="clan-decline"),
    path("invitations", running.invite, name="clan-invite"),
    path("invitations/<int:invitation_id>/revoke", running.revoke, name="clan-revoke"),
]

clan_routes = [
    path("join", membership.Join.as_view(), name="api-clan-join"),
    path("claim", membership.Claim.as_view(), name="api-clan-claim"),
    path("history", staff.History.as_view(), name="api-clan-history"),
    path("members/<int:player_id>", staff.Member.as_view(), name="api-clan-member"),
    path("requests", staff.Requests.as_view(), name="api-clan-requests"),
    path("requests/<int:request_id>/accept", staff.Answer.as_view(), ACCEPT, name="api-clan-accept"),
    path("requests/<int:request_id>/decline", staff.Answer.as_view(), DECLINE, name="api-clan-decline"),
    path("invitations", staff.Invitations.as_view(), name="api-clan-invitations"),
    path("invitations/<int:invitation_id>", staff.OneInvitation.as_view(), name="api-clan-invitation"),
]


def routes(land_of: LandOf) -> list[URLPattern | URLResolver]:
    return [
        path("account/colour", preferences.colour, name="account-colour"),
        path("account/sharing", preferences.sharing, name="account-sharing"),
        path("clans", browse.clans, name="clans"),
        path("clans/new", entering.create, name="clan-create"),
        path("clans/leave", running.leave, name="clan-leave"),
        path("clans/withdraw", entering.withdraw, name="clan-withdraw"),
        path("clans/invitation/<slug:code>", entering.invitation, name="clan-invitation"),
        path("clans/<int:clan_id>", browse.clan, {"land_of": land_of}, name="clan"),
        path("clans/<int:clan_id>/", include(clan_pages)),
        path("api/v1/me", me.Me.as_view(), name="api-me"),
        path("api/v1/me/clan", membership.OwnClan.as_view(), name="api-own-clan"),
        path("api/v1/me/clan/request", membership.OwnRequest.as_view(), name="api-own-request"),
        path("api/v1/clans", clans.Clans.as_view(land_of=land_of), name="api-clans"),
        path("api/v1/clans/<int:clan_id>", clans.OneClan.as_view(land_of=land_of), name="api-clan"),
        path("api/v1/clans/<int:clan_id>/", include(clan_routes)),
    ]
