"""Mail, which no request should wait for."""

from celery import shared_task
from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse
from django.utils.translation import gettext as _

from .models import JoinRequest, Membership, Role


@shared_task(autoretry_for=(OSError,), retry_backoff=30, max_retries=5)
def mail_leader(request_id: int) -> None:
    """Tells a leader of a request that still waits. The player's own message stays out: it could be spam."""
    request = JoinRequest.pending.filter(pk=request_id).first()
    if request is None:
        return
    leaders = Membership.objects.filter(clan=request.clan, role=Role.LEADER).exclude(player__email="")
    news = _("%(player)s asks to join %(clan)s") % {"player": request.player, "clan": request.clan}
    link = settings.PUBLIC_URL + reverse("admin:clans_joinrequest_changelist")
    body = f"{news}.\n\n" + _("Accept or decline at %(link)s") % {"link": link}
    send_mail(settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + news, body, None, [own.player.email for own in leaders])
