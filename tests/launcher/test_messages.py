"""Each mistake that a host can make at the command line gets a sentence, never a traceback."""

import os
import socket
import zipfile

import pytest

from config.launcher.folder import DataFolder
from tests.support.stack import free_port, launch

pytestmark = pytest.mark.slow


def refusal(*words, **options):
    done = launch(*words, timeout=120, **options)
    assert done.returncode != 0
    assert done.stdout == ""
    assert not any(line.startswith("Traceback") for line in done.stderr.splitlines())
    return done.stderr


def test_a_mac_gets_the_help_and_otherwise_a_sentence(tmp_path):
    mac = "import ctypes, platform\nplatform.system = lambda: 'Darwin'\nctypes.CDLL = lambda name: None\n"
    (tmp_path / "sitecustomize.py").write_text(mac)
    env = {"PYTHONPATH": tmp_path}
    assert "--workers" in launch("--help", env=env).stdout
    assert "runs only on Linux" in refusal("--data", tmp_path / "data", env=env)
    assert not (tmp_path / "data").exists()


def test_a_busy_port_is_named_before_anything_is_set_up(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is already in use" in refusal("--port", port, "--data", tmp_path)
    assert not (tmp_path / "postgres").exists()


@pytest.mark.parametrize("command", [["--port", "0"], ["restore", "any.zip"]])
def test_a_second_copy_on_the_same_data_is_refused(tmp_path, command):
    with DataFolder(tmp_path).lock("server") as first:
        assert first.attempt()
        assert f"already running on the data in {tmp_path}" in refusal(*command, "--data", tmp_path)


def test_a_failed_download_says_so_and_is_tried_again_next_time(tmp_path):
    (programs := tmp_path / "bin").mkdir()
    (programs / "micromamba").write_text("#!/bin/sh\necho 'Could not resolve host' >&2\nexit 1\n")
    (programs / "micromamba").chmod(0o755)
    env = {"JINTORI_CACHE": tmp_path / "cache", "PATH": f"{programs}:{os.environ['PATH']}"}
    for _ in range(2):
        message = refusal("--port", free_port(), "--data", tmp_path / "data", env=env)
        assert "Could not download packages from conda-forge. Check the network" in message
        assert "Could not resolve host" in message


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--port", "70000"], "must be from 0 to 65535"),
        (["--port", "http"], "invalid number value"),
        (["--workers", "0"], "must be from 1 to 256"),
        (["--workers", "3", "--of", "2"], "cannot be less than --workers"),
        (["--domain", "https://game.test"], "must be a bare name"),
        (["--domain", "game.test", "--lan"], "not allowed with"),
        (["serve"], "unrecognized arguments: serve"),
        (["worker", "--worker", "2", "--of", "2"], "must be less than --of"),
        (["worker", "--worker", "0", "--of", "2"], "needs DATABASE_URL and REDIS_URL"),
        (["worker", "--worker", "1", "--workers", "2", "--of", "2"], "must be less than --of"),
        (["web"], "needs DATABASE_URL and REDIS_URL"),
        (["backup", "new.zip"], "There is no game in"),
        (["backup", "."], "exists already"),
        (["manage", "backup", "nowhere/new.zip"], "There is no folder nowhere"),
        (["restore", "missing.zip"], "No such file or directory: 'missing.zip'"),
        (["lint", "spelling"], "There is no check named spelling"),
    ],
)
def test_wrong_words(tmp_path, words, message):
    assert message in refusal(*words, "--data", tmp_path / "data", cwd=tmp_path)


def test_a_file_cannot_be_the_data_folder(tmp_path):
    (file := tmp_path / "notes").write_text("mine")
    assert f"Cannot keep data in {file}" in refusal("--data", file)
    assert file.read_text() == "mine"


@pytest.mark.parametrize(
    ("text", "message"),
    [("JINTORI_SIGNUP = closed", 'must read NAME = "value"'), ("JINTORI_HOSTS = []", "text in quotes")],
)
def test_broken_settings(tmp_path, text, message):
    (tmp_path / "settings.toml").write_text(text)
    assert message in refusal("--data", tmp_path)


def test_only_a_backup_is_restored(tmp_path):
    (tmp_path / "text.zip").write_text("not a zip")
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as archive:
        archive.writestr("photo.jpg", "…")
    for name in ("text.zip", "other.zip"):
        assert "is not a Jintori backup" in refusal("restore", tmp_path / name, "--data", tmp_path / "data")
    assert not (tmp_path / "data/postgres").exists()
