"""Fixes as each tracker app sends them."""

import json
from base64 import b64encode
from urllib.parse import urlencode

from django.test import Client

from tests.support.samples import iso


def _post(route, body, content_type="application/json", **headers):
    return Client(enforce_csrf_checks=True).generic(
        "POST", f"/track/{route}", body, content_type, headers=headers
    )


def _fields(token, fix):
    return {"id": token, "lat": fix.lat, "lon": fix.lng, "timestamp": int(fix.time), "accuracy": 7.0}


def owntracks_raw(token, body):
    return _post("owntracks", body, Authorization="Basic " + b64encode(f"mira:{token}".encode()).decode())


def owntracks(token, fix):
    sent = {"_type": "location", "lat": fix.lat, "lon": fix.lng, "tst": int(fix.time), "SSID": "home"}
    return owntracks_raw(token, json.dumps(sent))


def traccar_7(token, fix):
    return _post("osmand?" + urlencode(_fields(token, fix) | {"accuracy": 0.0, "charge": "true"}), "")


def traccar_9(token, fix):
    coords = {"latitude": fix.lat, "longitude": fix.lng, "accuracy": 7.0, "speed": -1}
    location = {"timestamp": iso(fix.time), "coords": coords, "_": "&id=x&lat=1&lon=1&", "mock": fix.mock}
    return _post("osmand", json.dumps({"device_id": token, "location": location}))


def traccar_10(token, fix):
    return _post("osmand", urlencode(_fields(token, fix)), "application/x-www-form-urlencoded; charset=UTF-8")


def osmand(token, fix):
    sent = {"id": token, "lat": fix.lat, "lon": fix.lng, "timestamp": int(fix.time * 1000), "hdop": 7.0}
    return Client().get("/track/osmand", sent)


def gpslogger(token, fix):
    return _post(f"osmand?token={token}", urlencode(_fields("", fix) | {"accuracy": ""}), "")


def feature(fix):
    geometry = {"type": "Point", "coordinates": [fix.lng, fix.lat]}
    return {"geometry": geometry, "properties": {"timestamp": iso(fix.time), "horizontal_accuracy": 7}}


def overland_raw(token, body):
    return _post("overland", json.dumps(body), Authorization=f"Bearer {token}")


def overland(token, fix):
    return overland_raw(token, {"locations": [feature(fix)]})


APPS = [owntracks, traccar_7, traccar_9, traccar_10, osmand, gpslogger, overland]
