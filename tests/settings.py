import atexit
import os
import shutil
import tempfile
from unittest.mock import patch

_folder = tempfile.mkdtemp(prefix="steelage-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["STEELAGE_DATA"] = _folder
# A real server's, if they are set here. No test, and no process that one starts, may reach them.
for _name in ("DATABASE_URL", "REDIS_URL", "STEELAGE_UPLOADS"):
    os.environ.pop(_name, None)
_cluster = {}
if _postgres := os.environ.get("STEELAGE_TEST_POSTGRES"):
    # Each pytest process clears the cache as it goes, so each has a numbered Redis database of its own.
    _number = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]) + 1
    _cluster = {"DATABASE_URL": f"{_postgres}/postgres", "REDIS_URL": f"{os.environ['STEELAGE_TEST_REDIS']}/{_number}"}

with patch.dict(os.environ, _cluster):
    from steelage.settings import *  # noqa: F403
    from steelage.settings import DATA, DATABASES

if not _cluster:
    # A file, so that the test server's threads share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
