import atexit
import os
import shutil
import tempfile

import dj_database_url

os.environ["MUSTER_DATA_DIR"] = tempfile.mkdtemp(prefix="muster-tests-")
atexit.register(shutil.rmtree, os.environ["MUSTER_DATA_DIR"], ignore_errors=True)
for name in [name for name in os.environ if name.startswith(("MUSTER_", "DATABASE_URL"))]:
    if name not in ("MUSTER_DATA_DIR", "MUSTER_TEST_POSTGRES", "MUSTER_CHROMIUM", "MUSTER_SCREENSHOTS"):
        del os.environ[name]

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, as in real use: the live server's threads cannot share a database in memory.
DATABASES["default"] |= {"TEST": {"NAME": str(DATA_DIR / "test.sqlite3")}, "CONN_MAX_AGE": 0}
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # no test cuts the power
if url := os.environ.get("MUSTER_TEST_POSTGRES"):
    DATABASES["default"] = dj_database_url.parse(url)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", "django.contrib.auth.hashers.PBKDF2PasswordHasher"]
