"""What the launcher works out from its words and its surroundings."""

import gettext
import os
from pathlib import Path

import pytest

from config.launcher import arguments, connections, domain, lan, postgres, prepare, testing
from config.launcher.console import Failure
from config.launcher.folder import DataFolder
from config.launcher.places import ROOT
from tests.support.stack import launch

ROUTES = "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT\n"


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))


@pytest.mark.parametrize(
    "words",
    ["--data d manage shell -c x", "manage --data d shell -c x", "manage shell -c x --data=d"],
)
def test_data_may_stand_anywhere(words):
    options = arguments.parse(words.split())
    assert (options.command, options.data, options.words) == ("manage", Path("d"), ["shell", "-c", "x"])


def test_djangos_own_options_are_left_to_it():
    words = ["dbshell", "--database", "default", "--help", "--", "--data", "x"]
    assert arguments.parse(["manage", *words]).words == words


@pytest.mark.parametrize(
    ("words", "suites"),
    [
        ("", ["plain", "browser"]),
        ("-q -k capture", ["plain", "browser"]),
        ("tests", ["plain", "browser"]),
        ("--ignore tests/rules", ["plain", "browser"]),
        ("tests/rules tests/e2e/test_x.py", ["plain", "browser"]),
        ("tests/rules -x", ["plain"]),
        ("tests/e2e/test_x.py::test_y", ["browser"]),
    ],
)
def test_browser_tests_get_a_run_of_their_own(monkeypatch, words, suites):
    monkeypatch.chdir(ROOT)
    assert testing.suites(words.split()) == suites


def test_settings_come_from_the_file_unless_they_are_set_already(tmp_path):
    (tmp_path / "settings.toml").write_text('JINTORI_A = "file"\nJINTORI_B = 7\n', encoding="utf-8-sig")
    os.environ["JINTORI_A"] = "environment"
    DataFolder(tmp_path).activate()
    assert (os.environ["JINTORI_A"], os.environ["JINTORI_B"]) == ("environment", "7")


def test_the_lan_address_is_that_of_an_interface_with_a_route():
    routes = (
        ROUTES + "gone0 00000000 0101A8C0 0003 0 0 100 00000000 0 0 0\nlo 0000007F 0 1 0 0 0 000000FF 0 0 0"
    )
    assert lan.own_address(routes) == "127.0.0.1"
    with pytest.raises(Failure, match="on no network"):
        lan.own_address(ROUTES)


def test_a_public_domain_leaves_the_certificate_and_the_redirect_to_caddys_defaults():
    apps = domain.configuration("game.example.org", "", 443, "127.0.0.1:8000", local=False)["apps"]
    assert list(apps) == ["http"]
    assert apps["http"]["servers"]["jintori"]["listen"] == [":443"]
    assert apps["http"]["servers"]["jintori"]["automatic_https"] == {"disable_redirects": False}


@pytest.mark.parametrize(("limit", "web", "each"), [(200, 1, 20), (200, 10, 17), (100, 10, 7), (200, 34, 5)])
def test_web_processes_share_the_connections_that_the_others_leave(limit, web, each):
    assert connections.pool_size(limit, web, play=2) == each


def test_too_many_web_processes_are_refused_with_the_remedy():
    with pytest.raises(Failure, match=r"allows 200 connections.* need 210\. Start fewer, or raise"):
        connections.pool_size(200, web=36, play=2)


def test_a_changed_catalogue_is_compiled_again(tmp_path, monkeypatch):
    (source := tmp_path / "locale/ru/LC_MESSAGES/django.po").parent.mkdir(parents=True)
    (tmp_path / "requirements.txt").touch()
    monkeypatch.setattr(prepare, "ROOT", tmp_path)
    monkeypatch.setattr(prepare, "CATALOGUES", tmp_path / "locale")
    os.environ["JINTORI_CACHE"] = str(tmp_path)
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
    for word in ("Старт", "Пуск"):
        source.write_text(f'{header}msgid "Start"\nmsgstr "{word}"\n')
        prepare.translations()
        assert (
            gettext.translation("django", os.environ["JINTORI_CATALOGUES"], ["ru"]).gettext("Start") == word
        )


def test_an_upgrade_migrates_when_only_an_inner_app_has_changed(tmp_path, monkeypatch):
    folder, runs = DataFolder(tmp_path / "data"), []
    folder.cluster.mkdir(parents=True)
    (migrations := tmp_path / "territory/shards/migrations").mkdir(parents=True)
    for name in ("requirements.txt", "territory/__init__.py"):
        (tmp_path / name).touch()
    monkeypatch.setattr(prepare, "ROOT", tmp_path)
    monkeypatch.setattr(prepare, "output_of", lambda command, failure: runs.append(name))
    os.environ["DATABASE_URL"] = postgres.url(folder)
    for name in ("0001.py", "0001.py", "0002.py"):
        (migrations / name).touch()
        prepare.schema(folder)
    assert runs == ["0001.py", "0002.py"]


def test_code_in_the_current_folder_is_not_taken_for_the_games(tmp_path):
    (tmp_path / "territory.py").write_text("raise SystemExit('the wrong territory')")
    done = launch("manage", "--data", tmp_path / "data", "diffsettings", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
