"""Switching notifications on in a browser."""

from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from config.lib.rates import spend
from config.lib.refusals import Refusal
from players.models import Player

from .models import Alarm, Subscription
from .services import origin_of
from .signing import accepts_contact

MAX_BROWSERS = 10
# For one player: (calls, seconds).
SUBSCRIBING = (60, 3600)


@transaction.atomic
def subscribe(player: Player, endpoint: str, keys: dict[str, str], replaces: str = "") -> Subscription:
    """A browser belongs to whoever subscribed it last. Past the limit, a player's oldest one makes way."""
    spend("push", player.pk, *SUBSCRIBING)
    if not (origin := origin_of(endpoint)):
        message = _("This server does not send to your browser's push service. Try another browser.")
        raise Refusal("unknown_push_service", message, status=400)
    if not accepts_contact(origin):
        message = _("Apple's devices get no notifications until this server's host gives a contact address.")
        raise Refusal("no_contact", message, status=400)
    language = get_language() or ""
    if replaces != endpoint and (old := player.push_subscriptions.filter(endpoint=replaces).first()):
        # The same browser at a new address keeps its language and what it has yet to be told.
        Subscription.objects.filter(endpoint=endpoint).delete()
        old.endpoint, language = endpoint, old.language
        old.save(update_fields=["endpoint"])
    Alarm.objects.filter(subscription__endpoint=endpoint).exclude(subscription__player=player).delete()
    subscription, _created = Subscription.objects.update_or_create(
        endpoint=endpoint, defaults={"player": player, "language": language, **keys}
    )
    others = player.push_subscriptions.exclude(pk=subscription.pk)
    Subscription.objects.filter(pk__in=others[MAX_BROWSERS - 1 :]).delete()
    return subscription
