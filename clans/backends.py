"""Opens the admin to a leader, for as long as they lead."""

from typing import Any

from django.contrib.auth.backends import BaseBackend

from .roles import led_clan_id

LEAD = "clans.lead"


class LeaderBackend(BaseBackend):
    """Nothing is stored, so nothing has to be taken back. Model permissions would reach every clan."""

    def get_user_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        return {LEAD} if obj is None and user_obj.is_active and led_clan_id(user_obj) else set()
