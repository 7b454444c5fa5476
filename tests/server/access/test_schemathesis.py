"""Schemathesis makes requests from the schema, fit and unfit. The schema must describe every answer.

Invented ids would find nothing, so routes.txt says which rows exist, and which role may call each route.
"""

import json
import os
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import hypothesis
import pytest
import schemathesis
from django.core.cache import cache
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, connection, transaction
from django.urls import resolve
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from players.models import Token
from territory.shards.drain import tables_in_memory
from tests.server.tracks.conftest import fixes_along
from tests.support.playing import PARK, square
from tests.support.samples import gpx

from .scene import Scene
from .table import ROLES, TABLE, filled

SEARCH = hypothesis.settings(
    max_examples=int(os.environ.get("API_EXAMPLES", 5)),
    phases=[hypothesis.Phase.generate],
    database=None,
    deadline=None,
    suppress_health_check=list(hypothesis.HealthCheck),
)
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def scene(db, settings):
    settings.PUSH_SERVICES = ["https://push.example"]  # Subscribed to, and never called.
    settings.ALLOWED_HOSTS = ["localhost", "testserver"]
    return Scene()


@pytest.fixture
def described(db, scene):
    """The schema as the server gives it. Its requests share the test's transaction."""
    for signal in request_started, request_finished:
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema", get_wsgi_application())
    for signal in request_started, request_finished:
        signal.connect(close_old_connections)


@pytest.fixture
def good_calls(described, scene):
    """By operation: the table's calls, each with the login of a role that may make it, if any may."""
    logins = {
        role: {"Authorization": f"Bearer {Token.issue(player)}"}
        for role, player in scene.players.items()
        if player
    }
    calls = {}
    for line in TABLE:
        path, sent = (filled(text, scene.values.__getitem__) for text in (line.path, line.sent))
        url = urlsplit(path)
        role = next((role for role in ROLES[1:] if line.outcomes[role] in ("see", "do")), None)
        if path.startswith("/api/") and path != "/api/v1/schema":
            operation = described.find_operation_by_path(line.method, url.path)
            case = operation.Case(
                path_parameters=resolve(url.path).kwargs, query=dict(parse_qsl(url.query)), **body_of(sent)
            )
            calls.setdefault(operation.label, []).append((case, logins[role or "member"], bool(role)))
    return calls


def body_of(sent):
    if sent.startswith("file="):
        return {"body": {"file": [gpx(fixes_along(square(PARK, 100)))]}, "media_type": "multipart/form-data"}
    return {"body": json.loads(sent), "media_type": "application/json"} if sent else {}


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        connection.check_constraints()  # A commit would.
        transaction.set_rollback(True)
    tables_in_memory.clear()
    cache.clear()


def tried(case, login):
    headers = login | {"Accept-Encoding": "identity"}  # The WSGI client does not unpack gzip.
    with taken_back():
        return case.call_and_validate(headers=headers, checks=CHECKS).status_code


def test_the_answers_to_good_requests_fit_the_schema(good_calls, subtests):
    for label, calls in good_calls.items():
        with subtests.test(label):
            for case, login, succeeds in calls:
                assert (tried(case, login) < 300) == succeeds


def invented(operation):
    fit = operation.as_strategy(GenerationMode.POSITIVE)
    if operation.body or operation.query:
        return [fit, operation.as_strategy(GenerationMode.NEGATIVE)]
    return [fit]


def search(cases, good, login):
    """Each case goes to the address that was invented for it, and to that of a row that exists."""

    @hypothesis.seed(1)
    @hypothesis.settings(SEARCH)
    @hypothesis.given(cases)
    def both_ways(case):
        sent = {"query": case.query, "body": case.body, "media_type": case.media_type}
        tried(case.operation.Case(path_parameters=good.path_parameters, **sent), login)
        if case.path_parameters:
            tried(case, login)

    both_ways()


@pytest.mark.slow
def test_the_answers_to_invented_requests_fit_the_schema(good_calls, subtests):
    for label, ((good, login, _), *_) in good_calls.items():
        with subtests.test(label):
            for cases in invented(good.operation):
                search(cases, good, login)
