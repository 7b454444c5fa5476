"""A program that follows the user docs, and so must work with the release and with today's code alike."""

import json
from itertools import pairwise
from math import ceil, cos, dist, radians
from time import gmtime, strftime
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from tests.support.stack import wait_for

ORIGIN = (35.0116, 135.7681)
PASSWORD = "a long walk home"
STRIDE_M, SPEED = 30, 3


def place(east, north):
    """So many metres from the origin."""
    lat, lng = ORIGIN
    return {"lat": lat + north / 111_195, "lng": lng + east / 111_195 / cos(radians(lat))}


def loop(east, north, metres):
    far_east, far_north = east + metres, north + metres
    return [(east, north), (far_east, north), (far_east, far_north), (east, far_north), (east, north)]


def run_along(corners, ending):
    """Fixes, of which the last is made at `ending`."""
    spots = [corners[0]]
    for (x, y), (to_x, to_y) in pairwise(corners):
        count = ceil(dist((x, y), (to_x, to_y)) / STRIDE_M)
        spots += [(x + (to_x - x) * n / count, y + (to_y - y) * n / count) for n in range(1, count + 1)]
    first = ending - (len(spots) - 1) * STRIDE_M / SPEED
    times = (strftime("%FT%TZ", gmtime(first + n * STRIDE_M / SPEED)) for n in range(len(spots)))
    return [place(*spot) | {"time": time} for spot, time in zip(spots, times, strict=True)]


class Client:
    def __init__(self, stack, token=None, session=None):
        self.url, self.token = stack.url, token
        self.login = {"Authorization": f"Bearer {token}"} if token else {}
        if session:
            self.login = {"Cookie": f"sessionid={session}"}

    def send(self, path, body=None, kind="application/json"):
        try:
            with urlopen(Request(self.url + path, body, self.login | {"Content-Type": kind})) as answer:
                assert "/login/" not in answer.url, f"{path} asks for a login"
                return answer.read()
        except HTTPError as error:
            raise AssertionError(f"{path}: {error.status} {error.read()[:300]}") from None

    def get(self, route):
        return json.loads(self.send(f"/api/v1/{route}"))

    def post(self, route, **body):
        return json.loads(self.send(f"/api/v1/{route}", json.dumps(body).encode()) or "null")

    def move(self, world, do, *spots):
        for spot in spots:
            self.post(f"worlds/{world}/moves", do=do, **place(*spot))

    def run(self, world, corners, ending):
        assert not self.post(f"worlds/{world}/fixes", fixes=run_along(corners, ending))["ignored"]

    def upload(self, world, corners, ending):
        point = '<trkpt lat="{lat}" lon="{lng}"><time>{time}</time></trkpt>'
        points = "".join(point.format(**fix) for fix in run_along(corners, ending))
        form = (
            '--end\r\nContent-Disposition: form-data; name="file"; filename="run.gpx"\r\n\r\n'
            f'<gpx version="1.1"><trk><trkseg>{points}</trkseg></trk></gpx>\r\n--end--\r\n'
        )
        kind = "multipart/form-data; boundary=end"
        return json.loads(self.send(f"/api/v1/worlds/{world}/uploads", form.encode(), kind))["id"]

    def track(self, device, corners, ending):
        for fix in run_along(corners, ending):
            self.send("/track/osmand?id={}&lat={lat}&lon={lng}&timestamp={time}".format(device, **fix))

    def settled(self, world):
        """The player's standing, once all that they sent is played."""
        wait_for(lambda: not self.get(f"worlds/{world}/me")["pending"], 120, what=f"play in {world}")
        return self.get(f"worlds/{world}/me")
