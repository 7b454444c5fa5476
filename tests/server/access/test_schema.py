import json

from django.core.management import call_command
from drf_spectacular.drainage import GENERATOR_STATS

from tests.support.routes import routes


def test_the_schema_is_valid_has_every_route_and_needs_no_guessing(tmp_path):
    GENERATOR_STATS.reset()
    file = tmp_path / "schema.json"
    call_command("spectacular", validate=True, fail_on_warn=True, format="openapi-json", file=file)
    described = json.loads(file.read_text())["paths"]
    assert len(described) == len(
        {route for route in routes() if route.startswith("api/")} - {"api/v1/schema"}
    )
