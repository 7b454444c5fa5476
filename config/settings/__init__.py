"""Settings, a module to a topic. docs/hosting.md lists the environment variables that they read."""

import django_stubs_ext

import config.celery  # noqa: F401  (tasks bind to this application)
from config.garbage import load_quickly

from .accounts import *  # noqa: F403
from .api import *  # noqa: F403
from .base import *  # noqa: F403
from .schedule import *  # noqa: F403
from .security import *  # noqa: F403
from .services import *  # noqa: F403

django_stubs_ext.monkeypatch()
load_quickly()
