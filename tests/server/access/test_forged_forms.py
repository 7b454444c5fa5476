"""What a browser would never send to the admin gets a refusal, and never a crash."""

from django.contrib import admin
from django.urls import reverse

from .scene import Scene
from .trying import Caller

COMPLETE = "/admin/autocomplete/?app_label=clans&model_name=membership&field_name=clan"


def forgeries(request):
    yield "GET", f"{COMPLETE}&term=%00", ""
    for model, pages in admin.site._registry.items():
        root = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        yield "GET", f"{root}%00/change/", ""
        for name in ("q", "o", "p", "_to_field", *getattr(pages, "lookups", ())):
            yield "GET", f"{root}?{name}=%00", ""
        for action in list(pages.get_actions(request))[:1]:
            for row in ("x", "", "9" * 30):
                yield "POST", root, f"action={action}&_selected_action={row}"
            yield "POST", root, f"action={action}&_selected_action=0&index=-9"


def test_no_forged_address_or_action_crashes_the_admin(db, rf):
    request = rf.get("/")
    request.user = Scene().players["administrator"]
    caller = Caller(request.user)
    outcomes = {call: caller.tries(*call)[0] for call in forgeries(request)}
    assert [call for call, outcome in outcomes.items() if outcome not in ("see", "400", "404")] == []
