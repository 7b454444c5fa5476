"""How to point each tracker app at the game, with settings fine enough for cells of 50 m."""

import json
from base64 import b64encode
from dataclasses import dataclass
from urllib.parse import urlencode

import segno
from django.utils.translation import gettext as _

INTERVAL_S = 10
DISTANCE_M = 10


@dataclass(frozen=True)
class Setup:
    app: str
    systems: str
    link: str
    opens_app: bool  # Otherwise the link is an address to paste into the app.
    advice: str

    @property
    def qr_code(self) -> str:
        return str(segno.make(self.link, error="l").svg_data_uri(scale=4, light="#fff"))


def setups(site: str, token: str) -> list[Setup]:
    """`site` is the server's address, without a slash at the end."""
    osmand = f"{site}/track/osmand"
    files = f"{site}/track/files/{token}"
    owntracks = {
        "_type": "configuration",
        "mode": 3,
        "url": f"{site}/track/owntracks",
        "auth": True,
        # Changing the URL or the name wipes the app's queue, so the token is the password.
        "username": "jintori",
        "password": token,
        "deviceId": "phone",
        "monitoring": 2,
        "locatorDisplacement": DISTANCE_M,
        "locatorInterval": 60,
        "moveModeLocatorInterval": INTERVAL_S,
    }
    traccar = {
        "url": osmand,
        "id": token,
        "accuracy": "highest",
        "distance": DISTANCE_M,
        "interval": INTERVAL_S,
        "stop_detection": "false",
    }
    overland = {"url": f"{site}/track/overland", "token": token, "device_id": "phone"}
    return [
        Setup(
            "OwnTracks",
            "Android, iOS",
            "owntracks:///config?" + urlencode({"inline": b64encode(json.dumps(owntracks).encode())}),
            True,
            _(
                "The app refuses this link until you allow configuration by link in its settings, "
                "on iOS as on Android (Advanced, external configuration). Play in Move mode."
            ),
        ),
        Setup(
            "Traccar Client",
            "Android, iOS",
            "org.traccar.client://config?" + urlencode(traccar),
            True,
            _(
                "Then switch tracking on. Old versions take no link: enter the token as the identifier, "
                "%(url)s as the server, high accuracy, and a frequency of 10 seconds."
            )
            % {"url": osmand},
        ),
        Setup(
            "Overland",
            "iOS",
            "overland://setup?" + urlencode(overland),
            True,
            _("Then choose standard continuous tracking, the best accuracy, and sending every minute."),
        ),
        Setup(
            "OsmAnd",
            "Android",
            f"{osmand}?id={token}&lat={{0}}&lon={{1}}&timestamp={{2}}&hdop={{3}}",
            False,
            _(
                "Paste this address into Trip recording, Online tracking. Set the interval to 10 seconds "
                "and the time buffer to its longest, then start recording a track."
            ),
        ),
        Setup(
            "GPSLogger",
            "Android",
            f"{osmand}?id={token}&lat=%LAT&lon=%LON&timestamp=%TIMESTAMP&accuracy=%ACC&app=gpslogger",
            False,
            _(
                "Paste this address into Log to custom URL. Under Performance, log every 10 seconds. "
                "It plays about four minutes behind, and loses what it cannot send in that time."
            ),
        ),
        Setup(
            "FitoTrack",
            "Android",
            files,
            False,
            _(
                "In the app's settings, export workouts automatically as an HTTP POST to this address. "
                "Each is played when it ends."
            ),
        ),
        Setup(
            _("A shortcut or a script"),
            "GPX, TCX, FIT, KMZ, ZIP",
            files,
            False,
            _("Send a recording to this address by POST, as the body or as a form's file."),
        ),
    ]
