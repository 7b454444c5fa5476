"""Who may do what in a clan."""

from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from players.models import Player

from .models import Clan, Membership, Role

ABSENCE = timedelta(days=30)
RANKS: dict[str, int] = {Role.MEMBER: 1, Role.OFFICER: 2, Role.LEADER: 3}
OUTSIDER, OVERSEER = 0, 4


def membership_of(user: Player | AnonymousUser) -> Membership | None:
    return Membership.objects.select_related("clan").filter(player_id=user.pk).first() if user.pk else None


def led_clan_id(user: Player | AnonymousUser) -> int | None:
    """The clan that the user leads. Kept on the request's user, since an admin page asks many times."""
    if "led_clan_id" not in vars(user):
        own = membership_of(user)
        vars(user)["led_clan_id"] = own.clan_id if own and own.role == Role.LEADER else None
    clan_id: int | None = vars(user)["led_clan_id"]
    return clan_id


def rank_in(clan: Clan, actor: Player, override: str = "clans.change_membership") -> int:
    """Read afresh, so under the clan's lock it is true. The `override` permission outranks a leader."""
    if actor.has_perm(override):
        return OVERSEER
    role = clan.memberships.filter(player=actor).values_list("role", flat=True).first()
    return RANKS[role] if role else OUTSIDER


def require(role: Role, clan: Clan, actor: Player, override: str = "clans.change_membership") -> int:
    rank = rank_in(clan, actor, override)
    if rank < RANKS[role]:
        messages = {
            Role.MEMBER: _("Only the clan's members can do that."),
            Role.OFFICER: _("Only the clan's leader and officers can do that."),
            Role.LEADER: _("Only the clan's leader can do that."),
        }
        raise Refusal("not_allowed", messages[role], status=403)
    return rank


def may_claim(member: Membership) -> bool:
    """Whether everyone who outranks the member has been away for long."""
    above = [role for role, rank in RANKS.items() if rank > RANKS[member.role]]
    present = Q(player__is_active=True, player__last_seen__gt=timezone.now() - ABSENCE)
    return (
        bool(above) and not Membership.objects.filter(present, clan=member.clan_id, role__in=above).exists()
    )


def below(role: str) -> list[str]:
    return [other for other, rank in RANKS.items() if rank < RANKS[role]]
