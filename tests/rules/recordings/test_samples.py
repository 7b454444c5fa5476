"""Files that devices really wrote."""

import gzip
import io
import json

import fitdecode
import pytest

from tests.support.samples import QUIRKS, each_real, listed, real
from trails.management.commands.inspect_track import Command
from trails.sources.recordings.readers import read_file

REFUSED = {
    "no-times.gpx": "planned",
    "indoor-no-gps.fit": "no_positions",
    "android-stripped-gps.jpg": "no_location",
    "planned-no-times-bikerouter.gpx": "planned",
    "planned-route-only-alltrails.gpx": "planned",
    "bike-virtual-zwift.fit": "virtual",
    "hike-gpx10-times-1901.gpx": "bad_times",
    "photo-samsung-gps-nan.heic": "no_location",
}


def inspect(path):
    out = io.StringIO()
    try:
        Command(stdout=out).handle(file=path)
    except SystemExit as stop:
        return json.loads(out.getvalue()) | {"status": stop.code}
    return json.loads(out.getvalue())


def expect(answer, name, wanted):
    if name in REFUSED:
        assert (answer["reason"], answer["status"], bool(answer["error"])) == (REFUSED[name], 1, True)
        return
    for key, value in wanted.items():
        assert answer[key] == pytest.approx(value, abs=3 if key == "length_m" else 1e-6)


@pytest.mark.parametrize("quirk", listed(QUIRKS), ids=lambda quirk: quirk["name"])
def test_every_quirk(quirk):
    wanted = {
        key: value for key, value in quirk["expected"].items() if key not in ("note", "true_first_time")
    }
    expect(inspect(QUIRKS / quirk["name"]), quirk["name"], wanted)


@each_real(lambda sample: True)
def test_every_real_file(sample, tmp_path):
    path = tmp_path / "NAMES.DO.NOT.MATTER"
    path.write_bytes(real(sample["name"]))
    if sample["activity"] == "photo":
        wanted = {"first_lat": sample["lat"], "first_lng": sample["lng"], "first_time": sample["time_utc"]}
    else:
        wanted = {
            key: sample[key] for key in ("points_with_position", "first_lat", "first_lng", "first_time")
        }
        wanted["points"] = sample["points_with_time"]
    expect(inspect(path), sample["name"], wanted)


@each_real(lambda sample: ".fit" in sample["name"] and sample["name"] not in REFUSED)
@pytest.mark.filterwarnings("ignore:.*:UserWarning")
def test_fit_agrees_with_a_general_decoder(sample):
    data = real(sample["name"])
    frames = fitdecode.FitReader(gzip.decompress(data) if sample["name"].endswith(".gz") else data)
    records = [f for f in frames if f.frame_type == fitdecode.FIT_FRAME_DATA and f.name == "record"]
    assert [point[:3] for point in read_file(data).points] == [
        (r.get_value("timestamp").timestamp(), lat * 180 / 2**31, r.get_value("position_long") * 180 / 2**31)
        for r in records
        if (lat := r.get_value("position_lat", fallback=None)) is not None
    ]


def test_a_missing_file_is_an_error_too(tmp_path):
    assert inspect(tmp_path / "gone.gpx")["status"] == 1
