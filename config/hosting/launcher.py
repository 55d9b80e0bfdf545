"""The muster command. It gets the database and static files ready and serves, or runs a management command."""

import argparse
import hashlib
import os
import socket
import sys
import threading
import webbrowser
from pathlib import Path

import django
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connection

from config import __version__
from config.hosting.backups import NO_SITE, site_name
from config.hosting.disk import keep_or_spend_reserve, why_unwritable
from config.hosting.network import EVERY_INTERFACE, in_url, listen, network_addresses
from config.hosting.server import serve
from config.hosting.upgrading import one_at_a_time, upgrade

OTHER_COMMANDS = """other commands:
  muster price FILE [--json]  price an army file, a spreadsheet or a table
  muster backup FILE          write the whole site to one file
  muster restore FILE         replace the site with a backup
  muster help                 list Django's commands, such as createsuperuser and check
"""


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number up to 65535")
    return int(text)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="muster",
        description="Serve Muster, the army builder.",
        epilog=OTHER_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--port", type=_port, default=8000, help="default: 8000")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens Muster to phones on your network")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--version", action="version", version=f"Muster {__version__}")
    return parser.parse_args()


def _announce_addresses(host: str, port: int) -> str:
    """Tells the settings where Muster can be reached, and returns its address for this computer."""
    names = [in_url(host)]
    if host in EVERY_INTERFACE:
        addresses = network_addresses()
        names = [*addresses, socket.gethostname(), f"{socket.gethostname()}.local"]
        if addresses and host == "0.0.0.0" and not os.environ.get("MUSTER_PUBLIC_URL"):
            os.environ["MUSTER_PUBLIC_URL"] = f"http://{addresses[0]}:{port}"
    os.environ["MUSTER_ALLOWED_HOSTS"] = ",".join([os.environ.get("MUSTER_ALLOWED_HOSTS", ""), *names])
    # Guests' armies hang on a cookie, which belongs to one address: keep to the same one with and without --host.
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{in_url(local)}:{port}"


def _collect_static() -> None:
    """Hashing and compressing takes seconds, so it is skipped while no file has changed."""
    files = [Path(storage.path(name)) for finder in get_finders() for name, storage in finder.list([])]
    change_times = sorted((str(file), file.stat().st_mtime_ns) for file in files)
    state = hashlib.sha256(repr(change_times).encode()).hexdigest()
    stamp = settings.DATA_DIR / "static-stamp"
    manifest = settings.DATA_DIR / "static/staticfiles.json"
    if manifest.exists() and stamp.exists() and stamp.read_text() == state:
        return
    call_command("collectstatic", interactive=False, clear=True, verbosity=0)
    stamp.write_text(state)


def _greet(local_url: str, other_addresses: list[str]) -> None:
    from armybuilder.accounts.first_admin import setup_path  # it imports models, so not before django.setup()

    print(f"Muster is running at {local_url}/ (Ctrl+C stops it)")
    if settings.PUBLIC_URL:
        print(f"Other devices and shared links use {settings.PUBLIC_URL}/")
    if other_addresses:
        print(f"If phones cannot reach that, set MUSTER_PUBLIC_URL to one with: {', '.join(other_addresses)}")
    print(f"Its data is in {settings.DATA_DIR}")
    path = setup_path()
    if path and settings.TRUSTED_PROXY:  # a hosted site's output is its log, which is no place for it
        print("To add custom races, create the admin with: muster createsuperuser")
    elif path:
        print(f"To add custom races, create the admin with this one-time link:\n  {local_url}{path}")
    sys.stdout.flush()


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    os.umask(0o077)  # the data holds private links, and its folder may be one that others can read
    try:
        names_a_command = len(sys.argv) > 1 and not sys.argv[1].startswith("-")
        if names_a_command:
            _run_command(sys.argv[1], sys.argv[2:])
        else:
            _serve()
    except (ImproperlyConfigured, DatabaseError) as error:
        if getattr(error.__cause__, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            way_out = "Stop Muster, move that file and its -wal and -shm files aside, and run: muster restore FILE"
            sys.exit(f"The site's own database, {site_name()}, is damaged: {error}. {way_out}")
        sys.exit(f"Muster cannot start: {error}")


def _run_command(command: str, arguments: list[str]) -> None:
    django.setup()
    if command in ("createsuperuser", "changepassword") and not connection.introspection.table_names():
        sys.exit(NO_SITE)
    execute_from_command_line(["muster", command, *arguments])


def _serve() -> None:
    arguments = _arguments()
    listener = listen(arguments.host, arguments.port)
    local_url = _announce_addresses(arguments.host, listener.getsockname()[1])
    os.environ["MUSTER_COLLECTED_STATIC"] = "1"
    django.setup()
    _get_ready()
    application = get_wsgi_application()
    _greet(local_url, _other_addresses(arguments.host))
    if not arguments.no_browser:
        threading.Thread(target=webbrowser.open, args=[local_url], daemon=True).start()
    serve(application, listener, settings.TRUSTED_PROXY)


def _get_ready() -> None:
    """With nothing to upgrade it writes nothing that it needs, so a site on a full disk can still be read."""
    folder = settings.DATA_DIR
    keep_or_spend_reserve(folder)
    fault = why_unwritable(folder)
    try:
        with one_at_a_time():
            if copy := upgrade():
                print(f"The database was upgraded. It is kept as it was in {copy}")
            _collect_static()
    except (OSError, DatabaseError) as error:
        if fault or isinstance(error, OSError):
            sys.exit(f"Muster cannot start, since it cannot write in {folder}: {fault or error}.")
        raise
    if fault:
        print(f"Muster cannot write in {folder}: {fault}. Players may not be able to save.", file=sys.stderr)


def _other_addresses(host: str) -> list[str]:
    """Those that phones could try, if the one in links is the wrong network's."""
    return network_addresses()[1:] if host == "0.0.0.0" else []


if __name__ == "__main__":
    main()
