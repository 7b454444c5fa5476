"""The Celery application."""

import os
from contextlib import chdir
from pathlib import Path
from typing import Any

from celery import Celery, Task
from django.conf import settings

from .lib.leases import leased

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")


class GameTask(Task):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.name not in settings.LEASED_TASKS:
            return self.run(*args, **kwargs)
        with leased(self.name) as ours:
            return self.run(*args, **kwargs) if ours else None


# Celery puts the current folder first on the import path, and a host may stand in another checkout.
with chdir(Path(__file__).parents[1]):
    app: "Celery[Any]" = Celery("jintori", task_cls=GameTask)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()
