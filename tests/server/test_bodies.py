"""An endless body is cut off before Django stores it."""

import pytest

from config.bodies import bounded

MB = 1024 * 1024


async def read_by_the_application(path, headers):
    """The megabytes that it gets of 100, the length that it is told, and what it hears after the body."""
    arriving = iter(
        [*[{"type": "http.request", "body": bytes(MB), "more_body": True}] * 100, {"type": "gone"}]
    )
    seen = []

    async def receive():
        return next(arriving)

    async def application(scope, receive, send):
        size = 0
        while (message := await receive()).get("more_body"):
            size += len(message["body"])
        seen.extend([size // MB, int(dict(scope["headers"])[b"content-length"]) // MB, await receive()])

    await bounded(application)({"path": path, "headers": headers}, receive, None)
    return seen


@pytest.mark.parametrize(("path", "most"), [("/api/v1/players", 2), ("/api/v1/worlds/hexes/uploads", 50)])
async def test_a_body_of_no_stated_length_ends_at_the_limit(path, most):
    assert await read_by_the_application(path, []) == [most, most + 1, {"type": "gone"}]


async def test_a_body_that_is_said_to_be_too_long_is_not_read():
    headers = [(b"content-length", b"%d" % (100 * MB))]
    assert await read_by_the_application("/language", headers) == [0, 100, {"type": "gone"}]


@pytest.mark.parametrize("path", ["/api/v1/worlds/hexes/uploads", "/accounts/login/"])
def test_the_refusal_names_the_limit(client, db, path):
    response = client.post(path, b"x", content_type="text/plain", CONTENT_LENGTH=100 * MB)
    assert response.status_code == 413
    assert f"larger than {50 if 'uploads' in path else 2} MB" in response.text
