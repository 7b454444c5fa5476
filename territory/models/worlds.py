"""Worlds and their settings."""

import hashlib
from dataclasses import asdict, fields
from functools import cached_property, lru_cache
from typing import Any

import orjson
from django.contrib.auth.models import AnonymousUser
from django.contrib.gis.db import models
from django.core.validators import MaxValueValidator, MinValueValidator
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from players.models import Player
from territory.rules.settings import Settings
from territory.rules.walking import Limits


class Ruleset(models.Model):
    """One state of a world's settings, named by its digest and never changed, for replay."""

    digest = models.CharField(max_length=16, primary_key=True)
    values = models.JSONField()

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def keep(cls, settings: Settings) -> "Ruleset":
        values = asdict(settings)
        digest = hashlib.sha256(orjson.dumps(values, option=orjson.OPT_SORT_KEYS)).hexdigest()[:16]
        return cls.objects.get_or_create(digest=digest, defaults={"values": values})[0]

    @staticmethod
    @lru_cache(maxsize=256)
    def settings(digest: str) -> Settings:
        return Settings(**Ruleset.objects.get(pk=digest).values)


class WorldQuerySet(models.QuerySet["World"]):
    def visible_to(self, user: Player | AnonymousUser) -> "WorldQuerySet":
        """The worlds that are listed for somebody, and count toward anything: no match, and no atlas."""
        return self.open_to(user).filter(is_match=False, is_atlas=False)

    def open_to(self, user: Player | AnonymousUser) -> "WorldQuerySet":
        """The one check of who may see a world, for pages, routes, tiles and sockets."""
        if not isinstance(user, Player):
            return self.filter(private=False)
        invited = models.Q(pk__in=World.members.through.objects.filter(player_id=user.pk).values("world_id"))
        if user.is_guest:
            return self.filter(invited, is_match=True)
        if user.has_perm("territory.view_world"):
            shared = models.Q(is_match=False) | invited
        else:
            shared = models.Q(private=False) | invited
        return self.filter(shared & models.Q(is_atlas=False) | models.Q(atlas_of=user))


def _between(low: float, high: float) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def _number(
    label: StrOrPromise, default: int, low: int, high: int, text: StrOrPromise
) -> "models.IntegerField[int, int]":
    return models.IntegerField(label, default=default, validators=_between(low, high), help_text=text)


def _limit(
    label: StrOrPromise, default: int | None, high: int, text: StrOrPromise
) -> "models.IntegerField[int | None, int | None]":
    """A limit of a real world. Empty switches it off, and a practice world has none."""
    return models.IntegerField(
        label, default=default, null=True, blank=True, validators=_between(1, high), help_text=text
    )


class World(models.Model):
    """One map with one game."""

    class Game(models.TextChoices):
        HEXES = "hexes", _("Hexes")
        TRIANGLES = "triangles", _("Triangles")

    class Inner(models.TextChoices):
        SMALLEST = "smallest", _("The smallest part")
        ALL_BUT_LARGEST = "all_but_largest", _("Every part but the largest")
        CHOICE = "choice", _("The part that the player aimed at")
        DIRECTION = "direction", _("The part on the player's left")

    class Stake(models.TextChoices):
        NEUTRAL = "neutral", _("Free ground only")
        ANY = "any", _("Free ground and rivals' land")
        OFF = "off", _("Nothing: only trails take land")

    slug = models.SlugField(_("slug"), unique=True, help_text=_("The world's name in links."))
    name = models.CharField(_("name"), max_length=80)
    description = models.CharField(_("description"), max_length=300, blank=True)
    game = models.CharField(_("game"), max_length=20, choices=Game, default="hexes")
    practice = models.BooleanField(
        _("practice"),
        default=False,
        help_text=_("Played by keys and taps, with bots. It has no limits and counts toward nothing."),
    )
    start_lat = models.FloatField(
        _("starting latitude"),
        default=35.0116,
        validators=_between(-85, 85),
        help_text=_("Where the map opens for somebody with no land and no position."),
    )
    start_lng = models.FloatField(_("starting longitude"), default=135.7681, validators=_between(-180, 180))
    private = models.BooleanField(
        _("private"), default=False, help_text=_("Only invited players can see it or play in it.")
    )
    members = models.ManyToManyField(Player, blank=True, related_name="worlds", verbose_name=_("members"))
    bounds = models.PolygonField(
        _("bounds"), null=True, blank=True, help_text=_("Positions outside this area are not played.")
    )
    trail_delay = models.IntegerField(
        _("delay of rivals' trails (s)"),
        null=True,
        blank=True,
        validators=_between(0, 86_400),
        help_text=_("Left empty, it is 600 in a public world and none in a private one."),
    )
    uploads = models.BooleanField(_("uploads"), default=True, help_text=_("Recordings may be uploaded."))
    photos = models.BooleanField(_("photos"), default=True, help_text=_("A photo may stand for a point."))

    resolution = _number(_("resolution"), 11, 9, 12, _("The H3 resolution: cells are 50 m across at 11."))
    inner = models.CharField(
        _("inner capture"),
        max_length=20,
        choices=Inner,
        default=Inner.SMALLEST,
        help_text=_("What a route takes when it divides a cavity in the side's own land."),
    )
    stake = models.CharField(
        _("stake"),
        max_length=20,
        choices=Stake,
        default=Stake.NEUTRAL,
        help_text=_("What an outing takes of all that it went round, when it ends."),
    )
    crumb = _number(_("crumb"), 0, 0, 10_000, _("Parts of a cavity up to this many cells are always taken."))
    max_pocket = _number(
        _("largest pocket"), 2_000_000, 1, 100_000_000, _("A pocket of more cells is left open.")
    )
    home_radius = _number(_("home radius"), 2, 0, 20, _("Founding takes every cell within this many steps."))

    max_accuracy_m = _number(_("worst accuracy (m)"), 50, 1, 1000, _("A less accurate fix is ignored."))
    join_m = _number(_("joining distance (m)"), 1000, 1, 10_000, _("Fixes further apart are a jump."))
    join_s = _number(_("joining time (s)"), 900, 1, 86_400, _("Fixes longer apart are a jump, unless near."))
    near_m = _number(_("near distance (m)"), 250, 0, 1000, _("Fixes this near are joined after any pause."))
    cut_m = _number(_("cutting distance (m)"), 250, 0, 10_000, _("Steps across a longer gap do not cut."))
    speed_window_s = _number(_("speed window (s)"), 30, 5, 300, _("Speed is judged over this long."))

    max_age_s = _limit(_("oldest fix (s)"), 7 * 86_400, 30 * 86_400, _("An older fix is ignored."))
    trail_age_s = _limit(
        _("oldest fix for a trail (s)"), 86_400, 30 * 86_400, _("An older fix can only stake free ground.")
    )
    cut_age_s = _limit(_("oldest cutting fix (s)"), 300, 86_400, _("Steps from an older fix do not cut."))
    max_speed_kmh = _limit(_("speed limit (km/h)"), 22, 1000, _("Anybody faster is riding and lays nothing."))
    found_every_hours = _limit(_("founding cool-down (h)"), 168, 8760, _("The wait between two foundings."))
    found_landless_hours = _limit(
        _("cool-down without land (h)"), 1, 8760, _("The wait while the player's side has no land.")
    )
    found_loss_percent = _limit(
        _("daily loss to foundings (%)"),
        5,
        100,
        _("Rivals' foundings take at most this much of a side's land in a day."),
    )
    shield_hours = _limit(_("newcomer's shield (h)"), 72, 8760, _("How long a first base is protected."))
    trail_hours = _limit(_("life of a trail (h)"), 72, 8760, _("Counted from when its branch last grew."))
    draft_hours = _limit(_("life of a draft (h)"), 24, 8760, _("An unfinished triangle goes after this."))
    max_edge_m = _limit(_("longest edge (m)"), 5000, 1_000_000, _("Of a triangle; 1,000 km at most."))
    min_angle_deg = _limit(_("smallest angle (°)"), 5, 45, _("Keeps out slivers that would fence rivals in."))
    fade_days = _limit(
        _("land fades after (days)"), 42, 3650, _("Land fades when nobody of its side came near for so long.")
    )
    fade_warning_days = _number(_("warning (days)"), 7, 1, 365, _("A side is warned this long beforehand."))
    season_ends_at = models.DateTimeField(
        _("end of the season"),
        null=True,
        blank=True,
        help_text=_("The map and the standings are then archived, and the world starts empty."),
    )

    season_began = models.FloatField(null=True, editable=False)  # Earlier fixes belong to a past season.
    season_begun_by = models.BigIntegerField(null=True, editable=False)  # The command that ended the last.

    is_match = models.BooleanField(default=False, db_default=False, editable=False)
    is_atlas = models.BooleanField(default=False, db_default=False, editable=False)
    # An atlas that is nobody's any more waits to be deleted.
    atlas_of = models.OneToOneField(Player, models.SET_NULL, null=True, editable=False, related_name="+")
    has_doorsteps = models.BooleanField(default=True, db_default=True, editable=False)

    ruleset = models.ForeignKey(Ruleset, models.PROTECT, editable=False, related_name="+")
    updated_at = models.DateTimeField(auto_now=True)

    objects = WorldQuerySet.as_manager()

    REAL_LIMITS = (
        "max_age_s",
        "trail_age_s",
        "cut_age_s",
        "max_speed_kmh",
        "found_every_hours",
        "found_landless_hours",
        "found_loss_percent",
        "shield_hours",
        "trail_hours",
        "draft_hours",
        "max_edge_m",
        "min_angle_deg",
        "fade_days",
    )

    class Meta:
        ordering = ("id",)
        # The chores ask for these every few seconds, which must cost nothing for an idle world.
        indexes = (
            models.Index(fields=["season_ends_at"], name="world_by_season_end"),
            models.Index(
                fields=["id"], condition=models.Q(is_atlas=True, atlas_of=None), name="closed_atlases"
            ),
        )
        verbose_name = _("world")
        verbose_name_plural = _("worlds")

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if self.practice:
            for name in self.REAL_LIMITS:
                setattr(self, name, None)
        for name in ("limits", "bounds_wkb"):
            self.__dict__.pop(name, None)
        self.ruleset = Ruleset.keep(Settings(**self._values_for(Settings)))
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("play", args=[self.slug])

    def _values_for(self, record: type[Settings | Limits]) -> dict[str, Any]:
        return {
            field.name: getattr(self, field.name) for field in fields(record) if hasattr(self, field.name)
        }

    @property
    def settings(self) -> Settings:
        return Ruleset.settings(self.ruleset_id)

    @cached_property
    def bounds_wkb(self) -> bytes | None:
        return bytes(self.bounds.wkb) if self.bounds else None

    @cached_property
    def limits(self) -> Limits:
        return Limits(**self._values_for(Limits))
