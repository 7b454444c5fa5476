import pytest

from tests.support.samples import each_real, fit, gpx, kml, real, tcx
from tests.support.strolls import eastward
from trails.sources.recordings.readers import read_file
from trails.sources.recordings.readers.sports import sport_named

WALK = eastward(5, 100)
NAMES = {
    "run": ["Run", "TrailRun", "trail_running", "RUNNING", "HKWorkoutActivityTypeRunning"],
    "walk": ["Walk", "nordic walking", "Wheelchair"],
    "hike": ["Hike", "hiking", "Snowshoe"],
    "ride": ["Ride", "EBikeRide", "GravelRide", "mountain_biking", "Biking", "road cycling", "Handcycle"],
    "other": ["NordicSki", "OpenWaterSwim", "horseback riding", "motorbike", "InlineSkate", "Kayaking"],
    "": ["", "Other", "9", "Brunch", "Cardio", "Velocity", "Training", "トランポリン"],
}


TRANSLATED = {
    "run": ["Lauf", "Traillauf", "Course à pied", "Carrera", "Hardlopen", "Бег", "Забег", "トレイルラン"],
    "walk": ["Spaziergang", "Marche", "Caminhada", "Camminata", "Ходьба", "ウォーキング"],
    "hike": ["Wanderung", "Randonnée", "Senderismo", "Хайкинг", "ハイキング"],
    "ride": ["E-Bike-Radfahrt", "Randonnée à vélo", "Sortie en VTT", "Pedalada", "Заезд", "グラベルライド"],
    "other": ["Skilanglauf", "Eislaufen", "Ski de randonnée", "Natación", "Беговые лыжи", "アルペンスキー"],
}


@pytest.mark.parametrize("known", [NAMES, TRANSLATED])
def test_names_of_sports(known):
    wanted = {name: sport for sport, names in known.items() for name in names}
    assert {name: sport_named(name) for name in wanted} == wanted


@pytest.mark.parametrize(
    ("content", "sport"),
    [
        (gpx(WALK), ""),
        (gpx(WALK, kind="cycling"), "ride"),
        (gpx(WALK).replace(b"<trk>", b'<wpt lat="1" lon="1"><type>Bike shop</type></wpt><trk>'), ""),
        (tcx(WALK, "Other"), ""),
        (tcx(WALK, "Biking"), "ride"),
        (kml(WALK, kind="hiking"), "hike"),
        (fit(WALK, sports=[0]), ""),
        (fit(WALK, sports=[2]), "ride"),
        (fit(WALK, sports=[5, 3, 2, 3, 1]), "run"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_names_its_sport(content, sport):
    assert read_file(content).sport == sport


@each_real(lambda sample: "cells_owned" in sample or sample["name"].startswith(("bike-short", "bike-loop")))
def test_real_recordings_are_told_apart(sample):
    assert (read_file(real(sample["name"])).sport in ("ride", "other")) == sample["name"].startswith("bike")
