"""A host's life with one data folder: faults, backups, phones, a domain and the installed command."""

import re
import resource
import shutil
import signal
import ssl
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from uuid import uuid4

import httpx
import pytest
from websockets.sync.client import connect

from config.launcher.parts import BACKGROUND
from config.launcher.places import ROOT, cache
from tests.support.stack import PATIENCE_S, Stack, free_port, host_environment, launch, wait_for

get = partial(httpx.get, timeout=PATIENCE_S)

pytestmark = pytest.mark.slow

LEAN = ("--workers", 1)
WORLDS = ("hexes", "triangles")
HOME = {"lat": -41.29, "lng": 174.78}
IN_SHARD_5 = {"lat": 1, "lng": 15}


def healthy(url):
    try:
        return httpx.get(f"{url}/healthz", timeout=10).status_code == 200
    except httpx.TransportError:
        return False


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def name_of(token, url, **options):
    return get(f"{url}/api/v1/me", headers={"Authorization": f"Bearer {token}"}, **options).json()["username"]


def api_of(token, url):
    return httpx.Client(
        base_url=f"{url}/api/v1", headers={"Authorization": f"Bearer {token}"}, timeout=PATIENCE_S
    )


def standings(token, url):
    with api_of(token, url) as api:
        return [api.get(f"/worlds/{world}/me").json() for world in WORLDS]


@pytest.fixture(scope="module")
def token(stack):
    """Of a player with land in both games."""
    account = {"username": "archivist", "password": "a long walk home 7"}
    token = httpx.post(f"{stack.url}/api/v1/players", json=account, timeout=PATIENCE_S).json()["token"]
    with api_of(token, stack.url) as api:
        for world in WORLDS:
            api.post(f"/worlds/{world}/moves", json={"do": "found", **HOME})
    wait_for(lambda: all(standing["area_m2"] for standing in standings(token, stack.url)))
    return token


@pytest.fixture(scope="module")
def backup(stack, token, tmp_path_factory):
    """Taken while the server runs."""
    stack.manage("backup", file := tmp_path_factory.mktemp("backup") / "game.zip")
    return file


@pytest.fixture(scope="module")
def data(backup, tmp_path_factory):
    """That backup, restored into an awkward place: closed to other users, and too long for a socket."""
    (parent := tmp_path_factory.mktemp("host") / ("走る会, 100% long? " * 6)).mkdir(mode=0o700)
    done = launch("restore", backup, "--data", parent / "data")
    assert done.returncode == 0, done.stderr
    return parent / "data"


def test_a_backup_is_private_and_never_restored_over_a_game(stack, backup, data):
    assert backup.stat().st_mode & 0o077 == 0
    assert (data / "secret_key").read_text() == (stack.data / "secret_key").read_text()
    done = launch("restore", backup, "--data", data)
    assert done.returncode == 1
    assert "already holds a game" in done.stderr


def test_a_restored_game_is_the_same_and_plays_on(stack, data, token):
    with Stack(data, *LEAN) as server, api_of(token, server.url) as api:
        assert standings(token, server.url) == standings(token, stack.url)
        api.post("/worlds/triangles/moves", json={"do": "p1", **HOME})
        wait_for(lambda: api.get("/worlds/triangles/me").json()["draft"] == [HOME])
        assert "Every world equals its log." in server.manage("verify").stdout


def test_the_host_is_told_the_url_and_how_to_become_administrator(stack):
    assert f"Jintori is running at {stack.url}/" in stack.log
    assert f"./run manage --data {stack.data} createsuperuser" in stack.log


def test_the_database_is_durable_and_logs_no_values(stack):
    output = stack.manage(
        "dbshell", "--", "-XAt", "-c", "SHOW fsync", "-c", "SELECT '51.50735N'::float", check=False
    )
    assert output.stdout.split() == ["on"]
    assert "51.50735" in output.stderr
    assert "51.50735" not in (stack.data / "logs/postgres.log").read_text()


def test_a_web_process_may_open_more_sockets_than_the_shell_allows(stack):
    launcher, dead = stack.process.pid, stack.pids()["web-0"]
    _, most = before = resource.prlimit(launcher, resource.RLIMIT_NOFILE)
    resource.prlimit(launcher, resource.RLIMIT_NOFILE, (512, most))
    stack.kill("web-0")
    wait_for(lambda: stack.pids().get("web-0", dead) != dead and healthy(stack.url))
    resource.prlimit(launcher, resource.RLIMIT_NOFILE, before)
    assert resource.prlimit(stack.pids()["web-0"], resource.RLIMIT_NOFILE) == (most, most)


def test_dead_parts_come_back_and_none_outlives_a_killed_launcher(data, token):
    with Stack(data, *LEAN) as server:
        before = server.pids()
        assert set(before) == {"postgres", "valkey", "web-0", "workers", "play-0", "bulk", "chores", "clock"}
        for part in before:
            server.kill(part)
        wait_for(lambda: len(set(server.pids().values()) - set(before.values())) == len(before), 60)
        wait_for(lambda: healthy(server.url), 60)
        assert name_of(token, server.url) == "archivist"

        parts = server.pids().values()
        server.stop(signal.SIGKILL)
        wait_for(lambda: not any(map(alive, parts)))

        server.start()
        assert name_of(token, server.url) == "archivist"
        assert server.log.startswith("Starting the game"), "nothing changed, so nothing is set up again"


def test_lan_serves_https_with_a_qr_code_and_ctrl_c_stops_everything(data, token):
    with Stack(data, *LEAN, "--lan", "--host", "127.0.0.1") as server:
        trust = ssl.create_default_context(cafile=data / "lan/127.0.0.1.crt")
        assert name_of(token, server.url, verify=trust) == "archivist"
        assert "Secure" in get(f"{server.url}/accounts/login/", verify=trust).headers["set-cookie"]
        assert "█ ▄▄▄▄▄ █" in server.log

        parts = server.pids().values()
        assert server.stop(signal.SIGINT) == 0
        assert not any(map(alive, parts))
        assert server.pids() == {}


def test_a_domain_is_served_through_caddy(data, token):
    port = free_port()
    with Stack(data, *LEAN, "--domain", "localhost", "--https-port", port) as server:
        url = f"https://localhost:{port}"
        assert f"Jintori is running at {url}/" in server.log
        trust = ssl.create_default_context(cafile=data / "caddy/pki/authorities/local/root.crt")
        assert name_of(token, url, verify=trust) == "archivist"
        assert "max-age" in get(url, verify=trust).headers["strict-transport-security"]
        with connect(
            f"wss://localhost:{port}/ws/worlds/hexes", ssl=trust, origin=url, open_timeout=PATIENCE_S
        ) as socket:
            socket.send('{"type": "ping"}')
            assert any('"pong"' in socket.recv(PATIENCE_S) for _ in range(3))
    server.env = {"JINTORI_URL": url}
    server.manage("check", "--deploy", "--fail-level", "WARNING")


@contextmanager
def frozen(server, part):
    server.kill(part, signal.SIGSTOP)
    try:
        yield
    finally:
        server.kill(part, signal.SIGCONT)


def is_played(token, url, place):
    move = {"do": "jump", "key": str(uuid4()), **place}
    with api_of(token, url) as api:
        return wait_for(lambda: api.post("/worlds/practice/moves", json=move).status_code == 200, 60)


def test_a_worker_machine_completes_a_server_on_the_hosts_own_stores(data, token, tmp_path):
    """`manage` stands in for the host's PostgreSQL and Valkey: it keeps them up until its input ends."""
    holder = Stack(data)
    stores = {"DATABASE_URL": holder.database_url, "REDIS_URL": holder.redis_url}
    hold = [holder.command, "manage", "--data", data, "shell", "-v0", "-c", "print(flush=True); input()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(hold, env=host_environment(), **pipes) as held:
        held.stdout.readline()
        work = [holder.command, "worker", "--worker", "1", "--of", "2", "--data", tmp_path / "worker"]
        with subprocess.Popen(work, env=host_environment(**stores)) as worker:
            try:
                with Stack(tmp_path / "main", *LEAN, "--of", 2, "--web", 2, env=stores) as server:
                    assert set(server.pids()) == {"web-0", "web-1", "workers", "play-0", *BACKGROUND}
                    with frozen(server, "play-0"):
                        assert is_played(token, server.url, IN_SHARD_5)
                    worker.terminate()
                    worker.wait()
                    assert is_played(token, server.url, IN_SHARD_5), "worker 0 stands in"
            finally:
                worker.terminate()
        held.communicate(b"\n")
    assert (worker.returncode, held.returncode) == (0, 0)


def uv(*words):
    subprocess.run(["uv", "--quiet", "--cache-dir", cache() / "uv", *words], check=True)


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy of the source is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_runs_the_game_from_any_folder(source, data, tmp_path):
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    uv("pip", "install", "--python", tmp_path / "venv", source(tmp_path / "dist"))
    (tmp_path / "config.py").write_text("raise SystemExit('the wrong config')")
    shutil.rmtree(data / "static", ignore_errors=True)
    with Stack(data, *LEAN, command=tmp_path / "venv/bin/jintori", cwd=tmp_path) as server:
        assert f"{tmp_path}/venv" in str(Path(f"/proc/{server.pids()['play-0']}/cwd").readlink())
        assert "Jintori" in get(server.url).text
        assert get(f"{server.url}/static/vendor/leaflet/leaflet.js").status_code == 200
        for catalogue in ROOT.glob("config/locale/*/LC_MESSAGES/djangojs.po"):
            script = get(f"{server.url}/jsi18n.js", headers={"Accept-Language": catalogue.parts[-3]})
            assert any(message in script.text for message in plain_messages(catalogue))


def plain_messages(catalogue):
    """Sentences that only the game's own catalogue can have put into the script."""
    return re.findall(r'^msgid "([A-Za-z ]{25,}\.?)"$', catalogue.read_text(), re.MULTILINE)
