import atexit
import os
import shutil
import tempfile

os.environ["MUSTER_DATA_DIR"] = tempfile.mkdtemp(prefix="muster-tests-")
atexit.register(shutil.rmtree, os.environ["MUSTER_DATA_DIR"], ignore_errors=True)
for name in ("MUSTER_PUBLIC_URL", "MUSTER_COLLECTED_STATIC", "MUSTER_DEBUG", "MUSTER_MAIL_URL", "DATABASE_URL"):
    os.environ.pop(name, None)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, as in real use: the live server's threads cannot share a database in memory.
DATABASES["default"] |= {"TEST": {"NAME": str(DATA_DIR / "test.sqlite3")}, "CONN_MAX_AGE": 0}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
