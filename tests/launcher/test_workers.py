"""Each kind of work has threads of its own."""

import os
import subprocess
import sys
from queue import Queue
from threading import Event

import pytest
from django.conf import settings

from config.celery import app
from config.workers.threads import ThreadsByQueue

UPLOADS = "trails.sources.recordings.tasks.play_uploads"


class Worker:
    def __init__(self):
        self.pool, self.gate, self.done = ThreadsByQueue(), Event(), Queue()

    def gets(self, name, queue, slow=False, expires=None):
        def task(*_):
            assert not slow or self.gate.wait(30)
            return False, name, 0.0

        request = {"delivery_info": {"routing_key": queue}, "expires": expires}
        self.pool.apply_async(task, (name, "id", request), callback=self.done.put, accept_callback=None)

    def finishes(self):
        """The next task's name, or None for one that was dropped."""
        return self.done.get(timeout=30)[1]


@pytest.fixture
def worker():
    yield (worker := Worker())
    worker.gate.set()
    worker.pool.stop()


def test_a_full_queue_holds_up_no_other(worker):
    for _ in range(20):
        worker.gets("import", settings.IMPORTS, slow=True)
    worker.gets("mail", settings.MESSAGES)
    assert worker.finishes() == "mail"


def test_a_recurring_task_never_overlaps_itself(worker):
    worker.gets(UPLOADS, settings.IMPORTS, slow=True)
    worker.gets(UPLOADS, settings.IMPORTS)
    assert worker.finishes() is None
    worker.gate.set()
    assert worker.finishes() == UPLOADS


def test_a_task_that_has_waited_past_its_time_is_dropped(worker):
    worker.gets("bots", settings.BOTS, expires="2001-01-01T00:00:00+00:00")
    worker.gets("bots", settings.BOTS, expires="2999-01-01T00:00:00+00:00")
    assert [worker.finishes(), worker.finishes()] == [None, "bots"]


def test_every_listed_task_exists_and_has_a_worker():
    app.loader.import_default_modules()
    served = {settings.BULK}.union(*settings.QUEUE_THREADS.values())
    for task in settings.CELERY_TASK_ROUTES:
        assert task in app.tasks
        assert app.amqp.router.route({}, task)["queue"].name in served


GIVE_WAY = """
import os, pathlib
from config.lib.priority import give_way
give_way()
group = pathlib.Path("/proc/self/autogroup")
print(os.nice(0), group.read_text().split()[-1] if os.access(group, os.W_OK) else 10)
"""


def test_a_part_that_gives_way_does_so_to_other_sessions_too():
    said = subprocess.check_output([sys.executable, "-c", GIVE_WAY], start_new_session=True, text=True)
    assert said.split() == [str(min(os.nice(0) + 10, 19)), "10"]
