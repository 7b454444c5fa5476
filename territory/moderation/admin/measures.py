"""A page about each player and clan, with what a moderator can do about them, and the log of it."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clans.models import Clan
from clans.sides import clan_key, usual_side
from config.lib.refusals import Refusal
from config.lib.units import spell_area
from players.authentication import player_of
from players.models import MAX_USERNAME, Player
from territory.models import Standing, World

from .. import measures
from ..models import MAX_REASON, Measure, Report
from .base import RecordAdmin, case_link

SHOWN = 20
TERMS = [
    (1, _("1 hour")),
    (24, _("1 day")),
    (3 * 24, _("3 days")),
    (7 * 24, _("1 week")),
    (30 * 24, _("30 days")),
    (365 * 24, _("1 year")),
    (3650 * 24, _("10 years")),
]


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=MAX_REASON)


class SuspendForm(ReasonForm):
    hours = forms.TypedChoiceField(label=_("For how long"), choices=TERMS, coerce=int, initial=24)
    field_order = ["hours"]


class RenameForm(ReasonForm):
    username = forms.CharField(label=_("New name"), max_length=MAX_USERNAME)
    field_order = ["username"]


class ClanWordsForm(ReasonForm):
    name = forms.CharField(label=_("Name"), max_length=40)
    tag = forms.CharField(label=_("Tag"), max_length=5)
    description = forms.CharField(
        label=_("Description"), max_length=500, required=False, widget=forms.Textarea({"rows": 3})
    )
    field_order = ["name", "tag", "description"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.field_order:
            self.fields[name].show_hidden_initial = True

    def clean(self) -> dict[str, Any]:
        """Only the words that were edited, since the leader may have changed the others meanwhile."""
        return {name: value for name, value in self.cleaned_data.items() if name in self.changed_data}


Deeds = dict[str, tuple[type[forms.Form], Callable[..., None]]]
ON_PLAYERS: Deeds = {
    "suspend": (SuspendForm, measures.suspend),
    "lift": (ReasonForm, measures.lift),
    "rename": (RenameForm, measures.rename),
}
ON_CLANS: Deeds = {"rename": (ClanWordsForm, measures.rename_clan)}


@admin.register(Measure)
class MeasureAdmin(RecordAdmin[Measure]):
    list_display = ("who", "kind", "reason", "until", "former_name", "moderator", "at")
    list_display_links = None
    list_select_related = ("player", "clan", "moderator")
    list_filter = ("kind",)
    lookups = ("kind__exact",)
    search_fields = ("reason", "former_name", "player__username", "clan__name")
    search_help_text = _("Part of a reason or a name.")

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("player/<int:pk>/", self.player_page, "player"),
            self.route("clan/<int:pk>/", self.clan_page, "clan"),
            self.route("find/", self.find, "find"),
            *super().get_urls(),
        ]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        measure = self.record(request, object_id)
        if measure.clan_id:
            return redirect("admin:moderation_clan", measure.clan_id)
        return redirect("admin:moderation_player", measure.player_id)

    def find(self, request: HttpRequest) -> HttpResponse:
        text = request.GET.get("q", "").replace("\0", "").strip()
        people = Player.objects.without_guests().filter(is_bot=False)
        players = people.filter(username__icontains=text).order_by("username")
        clans = Clan.objects.filter(name__icontains=text) | Clan.objects.filter(tag__icontains=text)
        found: list[Player | Clan] = [*players[:SHOWN], *clans.order_by("name")[:SHOWN]] if text else []
        return self.page(
            request, "find", _("Find a player or a clan"), text=text, found=list(map(case_link, found))
        )

    def player_page(self, request: HttpRequest, pk: int) -> HttpResponse:
        player = get_object_or_404(Player.objects.without_guests(), pk=pk)
        context = {
            "player": player,
            "clan": case_link(Clan.objects.filter(memberships__player=player).first()),
            "bar": measures.bar_to(player_of(request), player),
            "worlds": _land(request, usual_side(pk)),
        }
        return self._case(request, player, ON_PLAYERS, {"username": f"player{pk}"}, context)

    def clan_page(self, request: HttpRequest, pk: int) -> HttpResponse:
        clan = get_object_or_404(Clan, pk=pk)
        members = [case_link(one.player) for one in clan.memberships.select_related("player")]
        context = {"clan": clan, "members": members, "worlds": _land(request, clan_key(pk))}
        return self._case(request, clan, ON_CLANS, vars(clan), context)

    def _case(
        self, request: HttpRequest, who: Player | Clan, deeds: Deeds, initial: Any, context: dict[str, Any]
    ) -> HttpResponse:
        role, title, shown = str(who._meta.model_name), str(who), {}
        for name, (form_class, do) in deeds.items():
            form = shown[name] = form_class(
                request.POST if name in request.POST else None, prefix=name, initial=initial
            )
            if form.is_valid():
                try:
                    do(player_of(request), who, **form.cleaned_data)
                except Refusal as refusal:
                    form.add_error(None, str(refusal.message))
                else:
                    messages.success(request, gettext("Done, and logged."))
                    return redirect(request.path)
        return self.page(
            request,
            role,
            title,
            forms=shown,
            reports=Report.objects.filter(**{role: who}).defer("track").order_by("-pk")[:SHOWN],
            measures=Measure.objects.filter(**{role: who})
            .select_related("moderator")
            .order_by("-pk")[:SHOWN],
            **context,
        )

    @admin.display(description=_("player or clan"))
    def who(self, measure: Measure) -> str:
        return case_link(measure.player or measure.clan)


def _land(request: HttpRequest, side: str) -> list[tuple[World, str]]:
    areas = dict(Standing.objects.filter(side_id=side).values_list("world_id", "area_m2"))
    worlds = World.objects.visible_to(request.user)
    return [(world, spell_area(max(0, areas.get(world.pk, 0)))) for world in worlds]
