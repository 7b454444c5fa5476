"""Players, their tokens, and the answers to their forms."""

import hashlib
import secrets
from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.lib.units import KILOMETRES, MILES

MAX_USERNAME = 40


def folded(name: str | models.Value) -> models.Func:
    """A name without its case, in any script and whatever the database's own locale."""
    return models.Func(
        name, template='LOWER(%(expressions)s COLLATE "und-x-icu")', output_field=models.TextField()
    )


class PlayerManager(UserManager["Player"]):
    def named(self, username: str) -> models.QuerySet["Player"]:
        wanted = folded(models.Value(self.model.normalize_username(username)))
        return self.alias(folded_name=folded("username")).filter(folded_name=wanted)

    def without_guests(self) -> models.QuerySet["Player"]:
        """A guest is known only within their match."""
        return self.filter(is_guest=False)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()


class Player(AbstractUser):
    is_bot = models.BooleanField(_("bot"), default=False, editable=False)
    # Joined a match with a nickname alone, and can reach nothing else.
    is_guest = models.BooleanField(default=False, db_default=False, editable=False)
    suspended_until = models.DateTimeField(_("suspended until"), null=True, blank=True)
    suspension_reason = models.CharField(_("reason for suspension"), max_length=300, blank=True)

    units = models.CharField(
        _("units"),
        max_length=2,
        choices=[(KILOMETRES, _("Kilometres")), (MILES, _("Miles"))],
        default=KILOMETRES,
        db_default=KILOMETRES,
        editable=False,
    )
    last_seen = models.DateTimeField(_("last seen"), default=timezone.now, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(
                folded("username"),
                name="one_player_to_a_name",
                violation_error_message=_("That name is taken."),
            )
        ]

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """A key to the API. Only its digest is stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token {self.pk}"

    @classmethod
    def issue(cls, player: Player, name: str = "") -> str:
        secret = secrets.token_urlsafe(32)
        cls.objects.create(player=player, name=name, digest=digest(secret))
        return secret


class Answer(models.Model):
    """What a form was answered, in case it is sent again. Only that form can unseal it."""

    form = models.BigIntegerField(primary_key=True)
    browser = models.CharField(max_length=64, db_index=True)
    redirects = models.BooleanField()
    expires_at = models.DateTimeField(db_index=True)
    sealed = models.TextField()

    def __str__(self) -> str:
        return f"Answer {self.pk}"
