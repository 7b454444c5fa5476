import os
import signal

import pytest

from config.launcher import supervisor as supervision
from config.launcher.console import Failure
from config.launcher.supervisor import Part, Supervisor


def pid_in(file):
    return int(file.read_text()) if file.exists() else None


def test_a_killed_part_comes_back_and_ends_with_the_supervisor(tmp_path):
    file = tmp_path / "idler.pid"
    with Supervisor(tmp_path) as supervisor:
        supervisor.start([Part("idler", ["sleep", "600"])])
        os.kill(first := pid_in(file), signal.SIGKILL)
        assert supervisor.await_ready(lambda: pid_in(file) not in (first, None), 30)
        os.kill(second := pid_in(file), 0)
    assert not file.exists()
    with pytest.raises(ProcessLookupError):
        os.kill(second, 0)


def test_a_part_that_cannot_start_is_given_up_on_with_its_log(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(supervision, "FIRST_PAUSE_S", 0.05)
    with Supervisor(tmp_path) as supervisor:
        supervisor.start([Part("store", ["sh", "-c", "echo disk full; exit 3"], log=tmp_path / "log")])
        with pytest.raises(Failure, match=r"(?s)store does not start.*disk full"):
            supervisor.await_ready(lambda: False, 30)
    assert capfd.readouterr().err.splitlines() == [
        f"store ended with status 3; starting it again in {pause} s." for pause in (0.1, 0.2, 0.4, 0.8)
    ]


def test_later_parts_stop_first_and_a_deaf_one_is_killed(tmp_path):
    def part(name, then):
        script = f"trap 'echo {name} >> order; {then}' TERM; touch {name}; while :; do sleep 0.02; done"
        return Part(name, ["sh", "-c", script], grace_s=5, options={"cwd": tmp_path})

    with Supervisor(tmp_path) as supervisor:
        supervisor.start([part("store", then="exit")])
        supervisor.start([part("deaf", then=":")])
        assert supervisor.await_ready(
            lambda: (tmp_path / "store").exists() and (tmp_path / "deaf").exists(), 30
        )
        deaf = pid_in(tmp_path / "deaf.pid")
    assert (tmp_path / "order").read_text().split() == ["deaf", "store"]
    with pytest.raises(ProcessLookupError):
        os.kill(deaf, 0)
