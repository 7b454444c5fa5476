"""What pages and the API show of clans."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db.models import Case, Count, Q, QuerySet, When
from django.utils import timezone

from players.models import Player

from .models import Clan, Entry, Invitation, JoinRequest, Membership, Role
from .roles import RANKS, led_clan_id

PAGE_SIZE = 30


@dataclass(frozen=True)
class Contribution:
    player: str | None  # None for deleted accounts and moderators' gifts
    area_m2: float
    area: str


@dataclass(frozen=True)
class WorldLand:
    world: str
    name: str
    area_m2: float
    area: str
    contributions: list[Contribution]


# A clan's land in each world that the viewer may see.
# Clans know nothing of worlds, so their routes are given this function.
LandOf = Callable[[int, Player | AnonymousUser], list[WorldLand]]


def directory(search: str = "") -> QuerySet[Clan]:
    found = Clan.objects.filter(Q(name__icontains=search) | Q(tag__icontains=search))
    return found.annotate(size=Count("memberships")).order_by("-size", "pk")


def by_rank() -> Case:
    return Case(*(When(role=role, then=-rank) for role, rank in RANKS.items()))


def members_of(clan: Clan) -> QuerySet[Membership]:
    return clan.memberships.select_related("player").order_by(by_rank(), "joined_at")


def working_links(clan: Clan) -> list[Invitation]:
    return [link for link in clan.invitations.all() if link.works]


def request_of(user: Player | AnonymousUser) -> JoinRequest | None:
    return JoinRequest.pending.select_related("clan").filter(player_id=user.pk).first() if user.pk else None


def requests_awaiting(user: Player | AnonymousUser) -> int:
    """How many requests the user could answer."""
    if not user.pk:
        return 0
    runs = Membership.objects.filter(player_id=user.pk, role__in=[Role.LEADER, Role.OFFICER])
    return JoinRequest.pending.filter(clan__in=runs.values("clan")).count()


def requests_for_leader(user: Player | AnonymousUser) -> int:
    return requests_awaiting(user) if led_clan_id(user) else 0


def bad_news_for(user: Player | AnonymousUser) -> Entry | None:
    """A recent expulsion or declined request, if it is the last thing that happened to the user."""
    recent = Entry.objects.filter(at__gt=timezone.now() - timedelta(days=7)).select_related("clan")
    last = recent.filter(player_id=user.pk).first() if user.pk else None
    return last if last and last.kind in (Entry.Kind.DECLINED, Entry.Kind.EXPELLED) else None


def working_link(code: str) -> Invitation | None:
    if not (code and code.isprintable()):
        return None
    link = Invitation.objects.select_related("clan").filter(code=code).first()
    return link if link and link.works else None
