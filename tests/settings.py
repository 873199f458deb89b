import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="steelage-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["STEELAGE_DATA"] = _folder

from steelage.settings import *  # noqa: E402, F403
from steelage.settings import DATA, DATABASES  # noqa: E402

# A file, so that the test server's threads share it.
DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
