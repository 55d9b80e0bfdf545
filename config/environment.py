"""Reads the settings that come from the environment and the data folder, and fails loudly on bad ones."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

ROOT = Path(__file__).resolve().parent.parent


def data_dir() -> Path:
    folder = Path(os.environ.get("MUSTER_DATA_DIR") or ROOT / "data").expanduser().resolve()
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
        # Written aside and then moved, so that no process ever reads half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()


def public_url() -> str:
    url = os.environ.get("MUSTER_PUBLIC_URL", "").strip().rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path or parts.query):
        raise ImproperlyConfigured(f"MUSTER_PUBLIC_URL must look like https://muster.example.org, not {url!r}.")
    return url


def allowed_hosts(url: str) -> list[str]:
    hosts = ["localhost", "127.0.0.1", "[::1]", *os.environ.get("MUSTER_ALLOWED_HOSTS", "").replace(",", " ").split()]
    if host := urlsplit(url).hostname:
        hosts.append(f"[{host}]" if ":" in host else host)
    return hosts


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
    url, sender = os.environ.get("MUSTER_MAIL_URL"), os.environ.get("MUSTER_MAIL_FROM")
    if not url:
        return None
    parts, ports = urlsplit(url), {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    if parts.scheme not in ports or not parts.hostname or not sender:
        wanted = "smtp+tls://user:password@host:587 (or smtps, or smtp)"
        raise ImproperlyConfigured(f"MUSTER_MAIL_URL must look like {wanted}, and MUSTER_MAIL_FROM must be an address.")
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    port = parts.port or ports[parts.scheme]
    return MailServer(parts.hostname, port, user, password, parts.scheme == "smtp+tls", parts.scheme == "smtps", sender)
