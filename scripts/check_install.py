"""Installs Muster into a clean environment outside the checkout, and tries the muster command there.

python3 -m scripts.check_install wheel git
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from config import __version__
from scripts.environment import CONSTRAINTS
from scripts.harness import ROOT, Player, clean_environment, serving


def install(source: str, folder: Path) -> Path:
    """From a "wheel" or from "git", with the versions that CI tests. Returns the muster command."""
    subprocess.check_call([sys.executable, "-m", "venv", folder / "env"])
    pip = [str(folder / "env/bin/pip"), "--quiet", "--disable-pip-version-check"]
    if source == "wheel":
        subprocess.check_call([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT])
        package = str(next(folder.glob("*.whl")))
    else:
        package = f"git+{ROOT.as_uri()}"
    subprocess.check_call([*pip, "install", package, "--constraint", CONSTRAINTS])
    return folder / "env/bin/muster"


def check(source: str, folder: Path) -> None:
    home = {"HOME": folder, "XDG_DATA_HOME": folder / "share", "PYTHONPATH": folder}

    def run(*command: str | Path) -> str:
        return subprocess.check_output(command, cwd=folder, env=clean_environment(home), text=True)

    def need(holds: object, what: str) -> None:
        if not holds:
            sys.exit(f"Installed from {source}, Muster fails at: {what}")

    muster = install(source, folder)
    need(__version__ in run(muster, "--version"), "muster --version")
    need("6,000 of 6,000" in run(muster, "price", ROOT / "rules/data/samples/dwarf-holds.json"), "muster price")
    with serving(home, [str(muster)], cwd=folder) as server:
        player = Player(server.port)
        army = player.ask("/samples/dwarf-holds/", {}).headers["Location"]
        pages = [
            "/",
            "/r/wild-herds/",
            "/odds/",
            "/reference/games/mathain/",
            "/admin/login/",
            player.units_of(army)[0],
        ]
        files = {path for page in pages for path in re.findall(r'"(/static/[^"]+)"', player.ask(page).text)}
        need(len(files) > 10, "static files")
        for path in [*pages, *files]:
            need(player.ask(path).status == 200, path)
        german = {"Accept-Language": "de"}
        need("Armeen" in player.ask("/", headers=german).text, "a page in German")
        need("Punkte" in player.ask("/battles/words.js", headers=german).text, "a battle's words in German")
        run(muster, "backup", "site.muster")
        run(muster, "restore", "site.muster")
        need(player.ask(army).status == 200, "backup and restore")
    databases = [path.relative_to(folder) for path in folder.rglob("muster.sqlite3")]
    need(len(databases) == 1 and databases[0].parts[0] != "env", f"its data folder ({databases})")
    print(
        f"Installed from {source}: {len(pages)} pages and {len(files)} files served, "
        f"with its data in {databases[0].parent}"
    )


if __name__ == "__main__":
    for wanted in sys.argv[1:] or ["wheel"]:
        with tempfile.TemporaryDirectory() as scratch:
            check(wanted, Path(scratch))
