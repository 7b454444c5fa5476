from io import BytesIO

from django.core.files.uploadedfile import UploadedFile

from tests.support.playing import PARK, moved, square
from tests.support.samples import gpx, zipped
from trails.sources.recordings.accepting import accept
from trails.sources.recordings.importer import Importer
from trails.sources.recordings.sports import choose

from .conftest import fixes_along, upload


def test_a_slow_ride_counts_only_once_rides_are_chosen(ana, hexes_world, practice_world):
    ride = gpx(fixes_along(square(PARK, 800)), kind="cycling")
    assert upload(ana, hexes_world, ride)["reason"] == "sport"
    assert upload(ana, practice_world, ride, found=True)["gained"]["pieces"] > 100
    choose(ana.player.pk, ["ride"])
    assert upload(ana, hexes_world, ride)["gained"]["pieces"] > 100


def test_a_ride_in_a_zip_is_left_out(ana, hexes_world):
    ride = gpx(fixes_along(square(moved(PARK, 5000), 800), ago=9000), kind="cycling")
    result = upload(ana, hexes_world, zipped(ride, gpx(fixes_along(square(PARK, 800)), kind="running")))
    assert len(result["outings"]) == 1


def test_the_senders_word_on_the_sport_beats_the_files(ana, hexes_world):
    def state(in_file, said):
        content = gpx(fixes_along(square(PARK, 300)), kind=in_file)
        file = UploadedFile(BytesIO(content), "outing.gpx", size=len(content))
        sent = accept(hexes_world, ana.player, [file], None, "", False, sport=said)
        Importer().work()
        sent.refresh_from_db()
        return sent.state, sent.reason

    assert state("running", "ride") == ("refused", "sport")
    assert state("cycling", "walk") == ("sent", "")
