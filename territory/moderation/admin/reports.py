"""The queue of reports."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.authentication import player_of

from .. import reports
from ..models import MAX_REASON, Report
from .base import RecordAdmin, case_link, drawing_of


class VerdictForm(forms.Form):
    status = forms.ChoiceField(choices=Report.Status, widget=forms.HiddenInput)
    verdict = forms.CharField(label=_("Note for other moderators"), max_length=MAX_REASON, required=False)


@admin.register(Report)
class ReportAdmin(RecordAdmin[Report]):
    list_display = ("what", "about", "says", "world", "by", "at", "status")
    list_select_related = ("world", "player", "clan", "reporter")
    list_filter = ("status", "kind", ("world", admin.RelatedOnlyFieldListFilter))
    lookups = ("status__exact", "kind__exact", "world__id__exact")
    search_fields = ("note", "player__username", "clan__name", "reporter__username")
    search_help_text = _("Part of a note or a name.")
    actions = ("mark_handled", "dismiss")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return super().get_queryset(request).defer("track")

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("moderation.change_report")

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        report, form = self.record(request, object_id), VerdictForm(request.POST or None)
        if request.method == "POST" and not self.has_close_permission(request):
            raise PermissionDenied
        if form.is_valid():
            return self._judge(request, report, **form.cleaned_data)
        spot = (
            report.track[-1][:2] if report.track else None if report.lat is None else [report.lat, report.lng]
        )
        others = Report.objects.filter(player=report.player, clan=report.clan).exclude(pk=report.pk)
        return self.page(
            request,
            "report",
            f"{report}: {report.get_kind_display()}",
            report=report,
            form=form,
            about=self.about(report),
            by=self.by(report),
            others=others.count() if report.player or report.clan else 0,
            view=spot and "#16/{:.5f}/{:.5f}".format(*spot),
            drawing=drawing_of(report.world, place=None if report.track else spot, track=report.track),
        )

    def _judge(self, request: HttpRequest, report: Report, status: str, verdict: str) -> HttpResponse:
        chosen = Report.objects.filter(pk=report.pk)
        if status == Report.Status.OPEN:
            reports.reopen(chosen)
            return redirect(request.path)
        if reports.close(chosen, status, player_of(request), verdict):
            messages.success(request, gettext("%(report)s is closed.") % {"report": report})
        else:
            messages.warning(request, gettext("%(report)s was closed already.") % {"report": report})
        if waiting := Report.objects.filter(status=Report.Status.OPEN).order_by("pk").first():
            return redirect("admin:moderation_report_change", waiting.pk)
        return redirect(reverse("admin:moderation_report_changelist"))

    @admin.action(description=_("Mark as handled"), permissions=["close"])
    def mark_handled(self, request: HttpRequest, chosen: QuerySet[Report]) -> None:
        self._close(request, chosen, Report.Status.HANDLED)

    @admin.action(description=_("Dismiss"), permissions=["close"])
    def dismiss(self, request: HttpRequest, chosen: QuerySet[Report]) -> None:
        self._close(request, chosen, Report.Status.DISMISSED)

    def _close(self, request: HttpRequest, chosen: QuerySet[Report], status: str) -> None:
        count = reports.close(chosen, status, player_of(request))
        messages.success(request, gettext("Reports closed: %(count)d.") % {"count": count})

    @admin.display(description=_("report"))
    def what(self, report: Report) -> str:
        return f"{report.pk}. {report.get_kind_display()}"

    @admin.display(description=_("about"))
    def about(self, report: Report) -> str:
        return case_link(report.player or report.clan) or gettext("A place")

    @admin.display(description=_("note"))
    def says(self, report: Report) -> str:
        return Truncator(report.note).chars(80)

    @admin.display(description=_("filed by"))
    def by(self, report: Report) -> str:
        if report.kind not in Report.PLAYERS_KINDS:
            return gettext("The game")
        return case_link(report.reporter) or gettext("A former player")
