import pytest

from territory.models import World
from tests.server.tracks.conftest import send_files
from tests.support.playing import play_queued
from trails.atlas.joining import bring_in
from trails.sources.archives.importing import play
from trails.sources.recordings.importer import Importer
from trails.sources.recordings.models import Upload

ATLAS = "/api/v1/me/atlas"


@pytest.fixture(autouse=True)
def _no_rests(monkeypatch):
    """Whenever an import would wait for its stakes, they are played."""
    monkeypatch.setattr("trails.sources.archives.importing.is_behind", lambda *_: play_queued())


def atlas_of(person):
    return World.objects.get(slug=person.api.get(ATLAS).json()["world"])


def do_chores():
    Importer().work()
    Importer(play, atlases=True).work()
    assert not Upload.objects.unfinished().exists()
    bring_in()
    play_queued()


def imports(person, content):
    """The upload's result, with `played` and with `files`: the names of those skipped, by reason."""
    sent = send_files(person, atlas_of(person), content)
    assert sent.status_code == 202, sent.json()
    do_chores()
    report = person.api.get(f"{ATLAS}/imports", {"since": sent.json()["id"]}).json()
    files = {}
    for cause in report["skipped"]:
        files.setdefault(cause["reason"], []).extend(cause["names"])
    return person.api.get(sent["Location"]).json() | {"played": report["played"], "files": files}


def growth(person):
    return person.api.get(f"{ATLAS}/growth").json()
