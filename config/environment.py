"""Reads the settings that come from the environment and the data folder, and fails loudly on bad ones."""

import os
import secrets
import tempfile
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

_HERE = Path(__file__).resolve().parent
IS_INSTALLED = (_HERE / "templates").is_dir()  # a wheel carries them here, and a checkout at its top
ROOT = _HERE if IS_INSTALLED else _HERE.parent

_SQLITE = "django.db.backends.sqlite3"
_USUAL_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def data_dir() -> Path:
    usual = user_data_path("muster", appauthor=False) if IS_INSTALLED else ROOT / "data"
    folder = Path(os.environ.get("MUSTER_DATA_DIR") or usual).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot make the data folder {folder}: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    if given := os.environ.get("MUSTER_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    if not path.exists():
        try:
            # Written aside and then moved, so that no process ever reads half a key.
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
            Path(draft.name).replace(path)
        except OSError as error:
            raise ImproperlyConfigured(f"Cannot write in the data folder {folder}: {error.strerror}.") from None
    return path.read_text().strip()


def public_url() -> str:
    url = os.environ.get("MUSTER_PUBLIC_URL", "").strip().rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path or parts.query):
        raise ImproperlyConfigured(f"MUSTER_PUBLIC_URL must look like https://muster.example.org, not {url!r}.")
    return url


def allowed_hosts(url: str) -> list[str]:
    given = os.environ.get("MUSTER_ALLOWED_HOSTS", "").replace(",", " ").split()
    hosts = ["localhost", "127.0.0.1", "[::1]", *given]
    if host := urlsplit(url).hostname:
        hosts.append(f"[{host}]" if ":" in host else host)
    return hosts


def trusted_proxy(url: str) -> str:
    proxy = os.environ.get("MUSTER_TRUSTED_PROXY", "").strip()
    if not proxy:
        return ""
    try:
        address = proxy if proxy == "*" else str(ip_address(proxy))
    except ValueError:
        raise ImproperlyConfigured(f"MUSTER_TRUSTED_PROXY must be an IP address or *, not {proxy!r}.") from None
    if not url.startswith("https:"):
        raise ImproperlyConfigured("With MUSTER_TRUSTED_PROXY, set MUSTER_PUBLIC_URL to the site's https:// address.")
    return address


def database(folder: Path) -> dict[str, object]:
    found: dict[str, object] = {"ENGINE": _SQLITE, "NAME": folder / "muster.sqlite3"}
    if url := os.environ.get("DATABASE_URL"):
        found = _database_at(url)
    if found["ENGINE"] == _SQLITE:
        # IMMEDIATE makes writers queue. Without it, concurrent transactions fail with "database is locked".
        found["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"}
    return {**found, "CONN_MAX_AGE": 600}


def _database_at(url: str) -> dict[str, object]:
    # The message leaves the URL out, since it holds a password.
    refusal = ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name.")
    try:
        found = dj_database_url.parse(url, conn_health_checks=True)
    except ValueError:
        raise refusal from None
    if not found["ENGINE"].endswith(("sqlite3", "postgresql")):
        raise refusal
    return dict(found)


def flag(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in ("", "0", "1", "true", "false"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true")


class MailServer(NamedTuple):
    host: str
    port: int
    user: str
    password: str
    starttls: bool
    ssl: bool
    sender: str


def mail_server() -> MailServer | None:
    url = os.environ.get("MUSTER_MAIL_URL")
    sender = os.environ.get("MUSTER_MAIL_FROM")
    if not url:
        return None
    parts = urlsplit(url)
    if parts.scheme not in _USUAL_MAIL_PORTS or not parts.hostname or not sender:
        wanted = "smtp+tls://user:password@host:587 (or smtps, or smtp)"
        raise ImproperlyConfigured(f"MUSTER_MAIL_URL must look like {wanted}, and MUSTER_MAIL_FROM must be an address.")
    return MailServer(
        host=parts.hostname,
        port=parts.port or _USUAL_MAIL_PORTS[parts.scheme],
        user=unquote(parts.username or ""),
        password=unquote(parts.password or ""),
        starttls=parts.scheme == "smtp+tls",
        ssl=parts.scheme == "smtps",
        sender=sender,
    )
