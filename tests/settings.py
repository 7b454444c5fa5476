import os
from pathlib import Path

from config.launcher import valkey
from config.launcher.folder import DataFolder

# Valkey's databases share their channels, so each parallel process has a whole Valkey. conftest.py starts it.
if process := os.environ.get("PYTEST_XDIST_WORKER"):
    OWN_FOLDER = DataFolder(Path(os.environ["JINTORI_DATA"], process))
    OWN_FOLDER.activate()
    os.environ["REDIS_URL"] = valkey.url(OWN_FOLDER)

from config.settings import *  # noqa: F403

# `./run test` has put the tables there, which spares each process the migrations.
DATABASES["default"]["TEST"] = {"TEMPLATE": DATABASES["default"]["NAME"]}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
PUSH_SERVICES = []  # A test lists the mock that it has started.
INTERVALS_URL = ""  # A test names the stand-in that it has started.
