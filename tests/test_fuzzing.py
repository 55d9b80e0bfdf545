"""Nothing that anyone sends may end in a 500. The test client raises whatever a view does."""

import json
import re
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.armies.samples import samples
from armybuilder.armies.services import create_army
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Owner
from rules.catalogue import current_revision
from rules.engine import DATA
from rules.models import ALL_MODELS
from tests.damage import damaged, fields_of, rolled_back, spoilt_values, words
from tests.helpers import FIXTURES, ROOT, cases, url
from tests.routes import address, routes

pytestmark = pytest.mark.slow

# Files

ARMY_FILES = [*sorted(FIXTURES.glob("*.json")), DATA / "lists/dwarf-holds.json"]


@pytest.mark.parametrize("path", ARMY_FILES, ids=lambda path: path.stem)
@given(data=st.data())
def test_a_damaged_army_file_is_refused_or_else_imports_and_opens(client, db, path, data):
    text = data.draw(damaged(path.read_text(encoding="utf-8")))

    answer = client.post("/api/price", text, content_type="application/json")

    assert answer.status_code in (200, 400)
    if answer.status_code == 200:
        digest = client.post("/import/", {"text": text}).context["digest"]
        assert client.post("/import/", {"text": text, "confirm": digest}, follow=True).status_code == 200


@given(st.data())
def test_a_damaged_odds_request_is_answered_or_refused(client, db, data):
    case = data.draw(st.sampled_from(cases("odds.json")))
    text = data.draw(damaged(json.dumps(case["request"])))

    assert client.post("/api/odds", text, content_type="application/json").status_code in (200, 400)


@given(st.data())
def test_damaged_custom_entries_are_previewed_or_refused(admin_client, data):
    custom = json.loads((FIXTURES / "legions-of-battle.json").read_bytes())["custom"]
    text = data.draw(damaged(json.dumps({"custom": custom})))

    assert admin_client.post("/admin/custom/import/", {"text": text}).status_code == 200


@settings(max_examples=150)
@given(st.data(), st.sampled_from(["utf-8", "utf-16", "latin-1"]))
def test_a_damaged_spreadsheet_is_previewed_or_refused(client, db, data, encoding):
    pieces = re.split("([,\n])", (ROOT / "tests/cases/army.csv").read_text(encoding="utf-8"))
    for index in data.draw(st.lists(st.integers(0, len(pieces) - 1), max_size=3)):
        pieces[index] = data.draw(words | st.sampled_from(['"', ";", "5 (", "4+"]))
    content = "".join(pieces).encode(encoding, errors="replace" if encoding == "latin-1" else "surrogatepass")
    upload = SimpleUploadedFile("army.csv", content + data.draw(st.binary(max_size=2)))

    assert client.post("/import/", {"file": upload}).status_code in (200, 422)


@given(st.binary(max_size=40))
def test_any_bytes_are_priced_or_refused(client, db, body):
    assert client.post("/api/price", body, content_type="application/json").status_code in (200, 400)


# Forms and queries

# For a route that shows no form of its own: the names that other pages and their scripts send.
QUERY_NAMES = ["q", "page", "format", "layout", "list", "link", "open", "next", "copies", "lock", "a", "b"]
BUTTON_NAMES = [
    "category",
    "step",
    "direction",
    "game",
    "rows",
    "row",
    "revision",
    "command_id",
    "troop_type",
    "proposal",
    "name",
    "text",
]
TAP_NAMES = ["id", "side", "unit", "which", "amount", "figures", "tap", "known", "last"]
FIELDS_OF_OTHER_PAGES = {**dict.fromkeys(QUERY_NAMES + BUTTON_NAMES + TAP_NAMES, "1"), "do": "wound"}


def worst_status(client, target, fields):
    """Sends the fields as a query and as a form. Whatever that stores is rolled back."""
    body = urlencode(fields, doseq=True, errors="surrogatepass")
    with rolled_back():
        as_query = client.get(f"{target}?{body}")
        as_form = client.post(target, body, content_type="application/x-www-form-urlencoded")
    return max(as_query.status_code, as_form.status_code)


@pytest.fixture
def admins_owner(admin_user):
    return Owner.objects.create(user=admin_user)


@pytest.mark.parametrize(("route", "names"), list(routes()))
def test_no_route_fails_on_spoilt_fields(admin_client, admin_user, admins_owner, route, names):
    design = samples(current_revision())["dwarf-holds"].design.changed(units=[{"race": "elf", "weapons": ["bow"]}])
    target = address(route, names, create_army(admins_owner, design))
    own_fields = fields_of(admin_client.get(target))
    has_a_form = len(own_fields) > 1  # every page has a CSRF token
    fields = own_fields if has_a_form else FIELDS_OF_OTHER_PAGES

    @settings(max_examples=12)
    @given(spoilt_values(fields))
    def check(spoilt):
        # The last example's session was rolled back, or signed out of.
        admin_client.cookies.pop("sessionid", None)
        admin_client.force_login(admin_user)

        assert worst_status(admin_client, target, fields | spoilt) < 500

    check()


def army_of_game(key, owner):
    """A sample, or since no sample is a list, a starter list."""
    for sample in samples(current_revision()).values():
        if sample.design.game == key:
            return create_army(owner, sample.design)
    return Army.objects.get(starter="dwarf-holds")


def check_commands(client, address, controls):
    """Posts what each control could. `controls` are the values that address each: its field, and any row."""

    @settings(max_examples=80)
    @given(st.sampled_from(controls), spoilt_values(["key", "text", "was", "off", "run", "opens_from"]))
    def check(control, spoilt):
        assert worst_status(client, address, {"id": "1", **control, **spoilt}) < 500

    check()


@pytest.mark.parametrize("key", GAMES)
def test_no_games_settings_fail_on_spoilt_values(admin_client, admins_owner, key):
    game = GAMES[key]
    controls = [{"field": field} for field in game.settings_fields(game.catalogue(None))]

    check_commands(admin_client, url("builder:set-setting", army_of_game(key, admins_owner)), controls)


@pytest.mark.parametrize("key", GAMES)
def test_no_games_unit_fails_on_spoilt_values(admin_client, admins_owner, key):
    game = GAMES[key]
    unit = army_of_game(key, admins_owner).units.all()[1]
    controls = [{"field": field} for field in game.unit_fields(game.catalogue(None), remembered={})]
    for rows, row_list in game.row_lists.items():
        admin_client.post(url("builder:add-row", unit), {"id": "0", "rows": rows, "row": "1"})
        controls += [{"field": field, "rows": rows, "row": "1"} for field in row_list.fields]

    check_commands(admin_client, url("builder:set-field", unit), controls)


@pytest.mark.parametrize("model", ALL_MODELS.values(), ids=lambda model: model.__name__)
def test_no_admin_form_fails_on_spoilt_fields(admin_client, model):
    entry = model.objects.first()
    fields = {name: value for name, value in entry.row().items() if value} | {"q": "", "copy": entry.key}
    root = f"/admin/rules/{model._meta.model_name}/"

    @settings(max_examples=8)
    @given(st.sampled_from(["add/", f"{entry.pk}/change/", "price/", ""]), spoilt_values(fields))
    def check(page, spoilt):
        assert worst_status(admin_client, root + page, fields | spoilt) < 500

    check()
