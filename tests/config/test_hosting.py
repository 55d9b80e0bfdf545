import logging
import re
import secrets

import pytest
from django.urls import reverse

from armybuilder.accounts.first_admin import setup_path
from rules.engine.legions.catalogue import book
from scripts.harness import Player, serving

pytestmark = pytest.mark.slow

BEHIND_A_PROXY = {"MUSTER_PUBLIC_URL": "https://muster.example.org", "MUSTER_TRUSTED_PROXY": "127.0.0.1"}


def test_an_admins_edit_through_one_process_shows_through_another(site, muster):
    with serving(site) as first, serving(site) as second:
        muster(
            {**site, "DJANGO_SUPERUSER_PASSWORD": "pw"},
            "createsuperuser",
            "--noinput",
            "--username=a",
            "--email=a@example.org",
        )
        admin, player = Player(first.port), Player(second.port)
        army = player.import_army({"units": [{"race": "Human"}]})
        assert 'data-points="564"' in player.ask(army).text
        admin.ask("/admin/login/", {"username": "a", "password": "pw"})
        change = re.search(r'href="([^"]+)">Human<', admin.ask("/admin/rules/race/").text)[1]
        assert admin.ask(change, {**book().races["human"].line, "name": "Human", "might": 5}).status == 302
        assert 'data-points="600"' in player.ask(army).text


def test_an_admin_cannot_be_made_before_the_site(muster, tmp_path):
    assert muster({"MUSTER_DATA_DIR": tmp_path}, "createsuperuser").stderr.startswith("There is no site here yet.")


def test_behind_a_proxy(muster, tmp_path):
    site = {"MUSTER_DATA_DIR": tmp_path, **BEHIND_A_PROXY}
    assert "no issues (0 silenced)" in muster(site, "check", "--deploy").stdout

    def visitor(address, scheme="https"):
        headers = {"X-Forwarded-For": f"10.9.9.9, {address}", "X-Forwarded-Proto": scheme}
        return Player(server.port, {**headers, "Host": "muster.example.org", "Origin": site["MUSTER_PUBLIC_URL"]})

    with serving(site) as server:
        assert visitor("192.0.2.1", "http").ask("/").headers["Location"] == "https://muster.example.org/"
        assert Player(server.port).ask("/healthz").status == 200
        player = visitor("192.0.2.1")
        page = player.ask(player.import_army({}) + "share/")
        assert "https://muster.example.org/r/" in page.text
        assert all("Secure" in cookie for cookie in page.headers.get_all("Set-Cookie") if "Max-Age=0" not in cookie)
        # One address uses up its limit, whatever cookies it sends, and the next address is not affected.
        for _ in range(6_001):  # twice the limit, in case the minute turns
            player.cookies["muster_guest"] = secrets.token_hex(24)
            status = player.ask("/api/price").status
            if status == 429:
                break
        assert status == 429
        assert visitor("192.0.2.2").ask("/api/price").status == 405


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ({"DATABASE_URL": "mongo://me:hunter2@host/db"}, "DATABASE_URL must"),
        ({"MUSTER_TRUSTED_PROXY": "::1"}, "https://"),
    ],
)
def test_a_bad_setting_is_named_without_its_secret(muster, tmp_path, setting, said):
    errors = muster({"MUSTER_DATA_DIR": tmp_path, **setting}, "check").stderr

    assert said in errors
    assert "hunter2" not in errors
    assert "Traceback" not in errors


def test_a_fault_gets_a_friendly_page_and_a_log_with_no_link(client, army, monkeypatch, caplog):
    def fail(*arguments, **options):
        raise RuntimeError(f"while reading {army.edit_token}")

    monkeypatch.setattr("armybuilder.sharing.views.holders.summary_of", fail)
    client.raise_request_exception = False
    response = client.get(reverse("sharing:edit-link", args=[army.edit_token]))
    assert response.status_code == 500
    assert "What you had saved is safe" in response.text
    logging.getLogger("django.request").error("%s and /account/reset/MQ/abc-123/", setup_path())
    formatter = next(h.formatter for h in logging.getLogger().handlers if type(h) is logging.StreamHandler)
    log = "\n".join(map(formatter.format, caplog.records))
    assert "Internal Server Error: /e/[hidden]/" in log
    assert "/setup/[hidden]/ and /account/reset/[hidden]" in log
    assert army.edit_token not in log
