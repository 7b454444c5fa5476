"""Worlds and their settings."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.gis.geos import Polygon
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.lib.refusals import Refusal
from players.admin_site.edits import SavesOnlyEdits
from territory.models import World
from territory.verify.checkpoints import worlds_in_play

from ..editors import EDITORS
from ..outlines import Outline

LOCKED = ("game", "practice", "resolution")
SECTIONS = [
    (None, ("name", "slug", "description", "game", "practice")),
    (_("Where"), ("bounds", "start_lat", "start_lng")),
    (_("Who plays, and how"), ("private", "members", "trail_delay", "uploads", "photos")),
    *((World.Game(editor.game.name).label, editor.settings) for editor in EDITORS.values()),
    (_("Newcomers"), ("found_every_hours", "found_landless_hours", "shield_hours")),
    (_("Fading and seasons"), ("fade_days", "fade_warning_days", "season_ends_at")),
]


class BoundsWidget(forms.Textarea):
    """Corners as JSON, which the page's script replaces with a map. An unclosed line comes under `open`."""

    class Media:
        css = {
            "all": ("vendor/leaflet/leaflet.css", "vendor/geoman/leaflet-geoman.css", "css/moderation.css")
        }


class BoundsField(forms.JSONField):
    def prepare_value(self, value: Any) -> Any:
        return super().prepare_value(_corners(value))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return not self.disabled and super().has_changed(_corners(initial), data)

    def clean(self, value: Any) -> Polygon | None:
        if isinstance(value, Polygon):  # as it is stored, since it was not edited
            return value
        if not (corners := super().clean(value)):
            return None
        if isinstance(corners, dict) and "open" in corners:
            message = gettext("The bounds are not closed. Go on drawing, and end at the first corner.")
            raise forms.ValidationError(message)
        try:
            outline = Outline([(float(lat), float(lng)) for lat, lng in corners])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        except (TypeError, ValueError, OverflowError):
            raise forms.ValidationError(gettext("Give a list of [latitude, longitude] pairs.")) from None
        return Polygon(list(outline.polygon.exterior.coords), srid=4326)


def _corners(value: Any) -> Any:
    if not isinstance(value, Polygon):
        return value
    ring: Any = value.coords[0]
    return [[lat, lng] for lng, lat in ring[:-1]]


class WorldForm(forms.ModelForm[World]):
    class Meta:
        help_texts = {
            "name": _("As players see it in lists and on the map."),
            "slug": _("The world's name in links. Links that were shared stop working if it changes."),
            "description": _("One sentence for the list of worlds."),
            "game": _("Hexes are taken by walking loops, triangles three points at a time."),
            "start_lng": _("You can also drag the pin on the map."),
            "members": _("Who can see and play a private world, besides moderators. Type part of a name."),
        }

    def clean_season_ends_at(self) -> Any:
        end = self.cleaned_data["season_ends_at"]
        if end and "season_ends_at" in self.changed_data and end < timezone.now():
            raise forms.ValidationError(gettext("That time has passed, and would empty the world at once."))
        return end

    def clean(self) -> None:
        super().clean()
        fade, warning = (self.cleaned_data.get(name) for name in ("fade_days", "fade_warning_days"))
        if fade and warning and warning >= fade:
            self.add_error("fade_warning_days", gettext("The warning must be shorter than the time to fade."))


@admin.register(World)
class WorldAdmin(SavesOnlyEdits, admin.ModelAdmin[World]):
    form = WorldForm
    change_form_template = "admin/moderation/world.html"
    list_display = ("name", "slug", "game", "practice", "private", "season_ends_at", "map")
    autocomplete_fields = ("members",)
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[World]:
        return World.objects.visible_to(request.user)

    def view_on_site(self, obj: World) -> str:
        return obj.get_absolute_url()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False

    def get_prepopulated_fields(self, request: HttpRequest, obj: World | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": ("name",)}

    def get_readonly_fields(self, request: HttpRequest, obj: World | None = None) -> tuple[str, ...]:
        return LOCKED if obj and worlds_in_play().filter(pk=obj.pk).exists() else ()

    def get_fieldsets(self, request: HttpRequest, obj: World | None = None) -> Any:
        placed = {name for _title, names in SECTIONS for name in names}
        rest = [name for name in forms.fields_for_model(World) if name not in placed]
        hidden: set[str] = set()
        if obj:
            hidden.update(*(editor.settings for game, editor in EDITORS.items() if game != obj.game))
            hidden.update(World.REAL_LIMITS if obj.practice else ())
            hidden.update(() if self.has_change_permission(request, obj) else ["bounds"])
        sections = []
        for title, names in [*SECTIONS, (_("Positions and speed"), rest)]:
            shown = [name for name in names if name not in hidden]
            notes = []
            if set(shown) & set(self.get_readonly_fields(request, obj)):
                notes.append(gettext("Play has begun here, so what the land depends on is locked."))
            if set(shown) & set(World.REAL_LIMITS):
                notes.append(gettext("A limit whose label is not bold can be left empty, to switch it off."))
            if shown:
                sections.append((title, {"fields": shown, "description": " ".join(notes)}))
        return sections

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "bounds":
            return BoundsField(
                label=_("Bounds"), help_text=db_field.help_text, required=False, widget=BoundsWidget
            )
        return super().formfield_for_dbfield(db_field, request, **options)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every row of the world, and ask for the right to delete each kind."""
        words = gettext("%(world)s, with all its land, history, positions and reports")
        return [words % {"world": world} for world in objs], {gettext("worlds"): len(objs)}, set(), []

    @admin.display(description=_("map"))
    def map(self, world: World) -> str:
        url = reverse("admin:moderation_map", args=[world.slug])
        return format_html('<a href="{}">{}</a>', url, gettext("Edit the map"))
