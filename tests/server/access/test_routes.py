"""Every route as every role. What should happen is in routes.txt."""

from collections import defaultdict
from urllib.parse import parse_qs, urlsplit

import pytest
from django.contrib import admin
from django.urls import resolve, reverse

from tests.support.people import HOSTILE, person
from tests.support.routes import routes

from .scene import Scene
from .table import ROLES, TABLE, filled
from .trying import Caller


def match_of(line):
    return resolve(urlsplit(filled(line.path, lambda name: 1)).path)


def methods_by_route():
    listed = defaultdict(set)
    for line in TABLE:
        listed[match_of(line).route].add(line.method)
    return listed


@pytest.fixture
def scene(db, monkeypatch, settings):
    settings.PUSH_SERVICES = ["https://push.example"]  # Subscribed to, and never called.
    monkeypatch.setattr("config.views.silent_part", lambda: None)  # No worker runs here.
    return Scene()


def test_every_route_is_in_the_table():
    assert set(routes()) - set(methods_by_route()) == set(), "Add a line to tests/server/access/routes.txt."


def test_every_method_of_the_api_is_in_the_table():
    listed = methods_by_route()
    for match in map(match_of, TABLE):
        if view := getattr(match.func, "cls", None):
            assert listed[match.route] == set(view().allowed_methods) - {"HEAD", "OPTIONS"}, match.route


def test_every_action_of_the_admin_is_in_the_table(db, rf):
    request = rf.get("/")
    request.user = person("root", is_superuser=True)
    offered = {
        (reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"), action)
        for model, pages in admin.site._registry.items()
        for action in pages.get_actions(request)
    }
    assert offered == {(line.path, name) for line in TABLE for name in parse_qs(line.sent).get("action", ())}


@pytest.mark.parametrize("role", ROLES)
def test_each_role_gets_what_the_table_says_and_nobodys_secrets(scene, role):
    caller, faults, read = Caller(scene.players[role]), [], set()
    for line in TABLE:
        path, sent = (filled(text, scene.values.__getitem__) for text in (line.path, line.sent))
        outcome, kind, text = caller.tries(line.method, path, sent)
        call = f"{line.method} {line.path} {line.sent}".strip()
        if outcome not in line.outcomes[role].split("|"):
            faults.append(f"{call}: {outcome}, not {line.outcomes[role]}")
        if "html" in kind and HOSTILE in text:
            faults.append(f"{call}: a player's text became markup")
        # Whoever calls with an invitation has been told of it.
        found = set() if "code>" in line.path else {secret for secret in scene.secrets if secret in text}
        faults += [f"{call}: shows {secret}" for secret in found if role not in scene.secrets[secret]]
        read |= found
    assert not faults, "\n".join(faults)
    # The search does find a secret where it belongs. An administrator opens just one player's page.
    own = {secret for secret, roles in scene.secrets.items() if role in roles}
    assert read == own or role == "administrator"


def test_a_page_stores_nothing_by_a_method_that_the_table_leaves_out(scene):
    caller, listed = Caller(scene.players["leader"]), methods_by_route()
    paths = {match_of(line).route: filled(line.path, scene.values.__getitem__) for line in TABLE}
    tried = {
        (method, path): caller.tries(method, path)[0]
        for route, path in paths.items()
        for method in {"GET", "POST"} - listed[route]
        if not path.startswith("/api/")
    }
    harmless = {"see", "400", "403", "404", "405"}
    assert {call: outcome for call, outcome in tried.items() if outcome not in harmless} == {}
