"""The Celery application and its clock."""

import os
from contextlib import chdir
from pathlib import Path

from celery import Celery
from celery.signals import worker_ready

from .garbage import collect_seldom

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

# Celery puts the current folder first on the import path, and a host may stand in another checkout.
with chdir(Path(__file__).parents[1]):
    app = Celery("jintori")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()
worker_ready.connect(collect_seldom)
