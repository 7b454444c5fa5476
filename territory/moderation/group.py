"""The ready Moderators group."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from players.admin_site.site import MODERATORS

# Nothing here shows an e-mail address or changes anybody's rights.
RIGHTS = {
    "moderation": ["view_report", "change_report", "view_edit", "add_edit", "view_measure", "add_measure"],
    "territory": ["view_world"],
    "players": ["view_player"],
    "clans": ["view_clan"],
}


def create_group(plan: list[Any] | None = None, **_: Any) -> None:
    """Rights that a host has added to the group stay."""
    if any(backwards for _migration, backwards in plan or ()):
        return
    group, _created = Group.objects.get_or_create(name=MODERATORS)
    for label, names in RIGHTS.items():
        # Django makes each app's permissions in its own turn, which may come after this one.
        create_permissions(apps.get_app_config(label), verbosity=0)
        group.permissions.add(*Permission.objects.filter(content_type__app_label=label, codename__in=names))
