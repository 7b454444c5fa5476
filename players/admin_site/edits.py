"""An admin form saves only what was edited in it, however long it has been open.

The page carries the values that it was opened with. A field that comes back as it was keeps what the row
holds now, and a list gets only the additions and removals.
"""

from typing import Any

from django import forms
from django.contrib import admin
from django.core import serializers, signing
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

OPENED = "opened_with"


def _same_lines(value: Any) -> Any:
    """A browser sends every line break as CRLF, whatever it was given."""
    return value.replace("\r\n", "\n") if isinstance(value, str) else value


class _EditsOnly(forms.ModelForm[Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._was: dict[str, Any] = {}
        stamp = self.data.get(OPENED, "") if self.is_bound else self._stamp()
        self.fields[OPENED] = forms.CharField(required=False, initial=stamp, widget=forms.HiddenInput)

    def _stamp(self) -> str:
        row = serializers.serialize("json", [self.instance], fields=list(self.fields))
        return signing.dumps([row, list(self.fields)], salt=OPENED, compress=True)

    def _opened_with(self, stamp: str) -> dict[str, Any]:
        row, names = signing.loads(stamp, salt=OPENED)
        [old] = serializers.deserialize("json", row)
        plain = [name for name in names if name not in (old.m2m_data or {})]
        return {**forms.model_to_dict(old.object, plain), **(old.m2m_data or {})}

    def _unedited(self) -> list[forms.Field]:
        now, self.initial = self.initial, self._was
        try:
            return [
                field
                for name, field in self.fields.items()
                if name in self._was
                and not field.disabled
                and not field.has_changed(
                    _same_lines(self.get_initial_for_field(field, name)), _same_lines(self[name].data)
                )
            ]
        finally:
            self.initial = now

    def full_clean(self) -> None:
        stamp = self.data.get(OPENED)
        try:
            self._was = self._opened_with(stamp) if stamp else {}
        except signing.BadSignature:
            super().full_clean()
            self.add_error(None, _("This form is out of date. Open it again."))
            return
        # Django takes a disabled field's value from the row. It is enabled again for a page with errors.
        unedited = self._unedited()
        for field in unedited:
            field.disabled = True
        super().full_clean()
        self.changed_data  # noqa: B018 (cached now, without the unedited fields)
        for field in unedited:
            field.disabled = False

    def clean(self) -> dict[str, Any] | None:
        self.cleaned_data.pop(OPENED, None)
        for name in self._was.keys() & self.cleaned_data.keys():
            field = self.fields[name]
            if isinstance(field, forms.ModelMultipleChoiceField) and not field.disabled:
                was, sent = set(self._was[name]), {row.pk for row in self.cleaned_data[name]}
                wanted = {row.pk for row in self.initial[name]} - (was - sent) | (sent - was)
                self.cleaned_data[name] = getattr(self.instance, name).model.objects.filter(pk__in=wanted)
        return super().clean()


class SavesOnlyEdits(admin.ModelAdmin[Any]):
    """For every admin with a change form. It goes first among the bases."""

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        found = super().get_object(request, object_id, from_field)
        if found is None or request.method != "POST":
            return found
        # The whole row is written back, so nobody may change it between this reading and that.
        list(self.model._base_manager.select_for_update().filter(pk=found.pk).values_list("pk"))
        return super().get_object(request, object_id, from_field)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        return type(form.__name__, (_EditsOnly, form), {}) if change else form

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        page = context["adminform"]
        if OPENED in page.form.fields:
            page.fieldsets = [*page.fieldsets, (None, {"fields": [OPENED], "classes": ["hidden"]})]
        return super().render_change_form(request, context, *args, **kwargs)
