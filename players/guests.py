"""What a guest can reach. Each of these routes then checks that the match or the world is theirs."""

from django.urls import ResolverMatch
from django.utils.translation import gettext as _

from config.lib.refusals import Refusal

OPEN_ROUTES = frozenset(
    {
        "account_logout",
        "api-current-token",
        "api-team-code",
        "healthz",
        "javascript-catalog",
        "manifest",
        "play",
        "service-worker",
        "set_language",
    }
)
OF_A_MATCH = ("match-", "api-match")
OF_A_WORLD = "api/v1/worlds/<slug:slug>"
# It lies under a world, and tells of any clan of the server.
SHUT_ROUTES = frozenset({"api-clan-profile"})


def is_open_to_guests(route: ResolverMatch | None) -> bool:
    if route is None or route.view_name in SHUT_ROUTES:
        return False
    name = route.view_name
    return name in OPEN_ROUTES or name.startswith(OF_A_MATCH) or route.route.startswith(OF_A_WORLD)


def not_for_guests() -> Refusal:
    return Refusal("guest", _("A guest can only play in their match. Sign up to play elsewhere."), status=403)
