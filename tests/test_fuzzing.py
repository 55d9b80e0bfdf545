"""Nothing that anyone sends may end in a 500. The test client raises whatever a view does."""

import json
import re
from html import unescape
from urllib.parse import urlencode

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.armies.samples import DATA, samples
from armybuilder.armies.services import create_army
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Owner
from rules.catalogue import current_revision
from rules.models import ALL_MODELS
from tests.helpers import FIXTURES, ROOT, cases, url
from tests.routes import address, routes

NASTY = [
    "",
    " ",
    "\0",
    "a\0b",
    "\ud800",
    "-1",
    "0",
    "1",
    "1.5",
    "1e999",
    "nan",
    "9" * 20,
    "9" * 5000,
    "٣",
    "²",
    "x" * 6000,
]
NASTY += ["[" * 3000, "{}", "a:b:c", "(", "\r\n", "%00", "../", "\u202e", "😀", "http://[", "on"]
words = st.sampled_from(NASTY) | st.text(max_size=8)
deep = st.integers(20, 60).map(lambda depth: json.loads("[" * depth + "]" * depth))
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.just(10**400) | st.floats() | words | deep,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)


def places(document):
    for key in document if isinstance(document, dict) else range(len(document)):
        yield document, key
        if isinstance(document[key], dict | list):
            yield from places(document[key])


@st.composite
def damaged(draw, text):
    document = json.loads(text)
    for holder, key in draw(st.lists(st.sampled_from(list(places(document))), min_size=1, max_size=2)):
        holder[key] = draw(values)
    return json.dumps(document)


ARMY_FILES = [*sorted(FIXTURES.glob("*.json")), DATA / "lists/dwarf-holds.json"]


@pytest.mark.parametrize("path", ARMY_FILES, ids=lambda path: path.stem)
@given(data=st.data())
def test_army_files(client, db, path, data):
    text = data.draw(damaged(path.read_text(encoding="utf-8")))
    if (status := client.post("/api/price", text, content_type="application/json").status_code) == 200:
        digest = client.post("/import/", {"text": text}).context["digest"]
        assert client.post("/import/", {"text": text, "confirm": digest}, follow=True).status_code == 200
    assert status in (200, 400)


@given(st.sampled_from(cases("odds.json")).flatmap(lambda case: damaged(json.dumps(case["request"]))))
def test_odds_requests(client, db, text):
    assert client.post("/api/odds", text, content_type="application/json").status_code in (200, 400)


@given(st.data())
def test_custom_entries(admin_client, data):
    custom = json.loads((FIXTURES / "legions-of-battle.json").read_bytes())["custom"]
    text = data.draw(damaged(json.dumps({"custom": custom})))
    assert admin_client.post("/admin/custom/import/", {"text": text}).status_code == 200


@settings(max_examples=150)
@given(st.data(), st.sampled_from(["utf-8", "utf-16", "latin-1"]))
def test_spreadsheets(client, db, data, encoding):
    cells = re.split("([,\n])", (ROOT / "tests/cases/army.csv").read_text(encoding="utf-8"))
    for place in data.draw(st.lists(st.integers(0, len(cells) - 1), max_size=3)):
        cells[place] = data.draw(words | st.sampled_from(['"', ";", "5 (", "4+"]))
    content = "".join(cells).encode(encoding, "replace" if encoding == "latin-1" else "surrogatepass")
    upload = SimpleUploadedFile("army.csv", content + data.draw(st.binary(max_size=2)))
    assert client.post("/import/", {"file": upload}).status_code in (200, 422)


def fields_of(page):
    """Each control's name and a value that it could send, so that most of a form is right and the rest gets read."""
    found = {}
    for tag in re.findall(r"<(?:input|button|textarea|select)\b[^>]*>(?:\s*(?:<optgroup[^>]*>)?<option[^>]*>)?", page):
        if name := re.search(r' name="([^"]+)"', tag):
            found.setdefault(name[1], unescape(value[1]) if (value := re.search(r' value="([^"]*)"', tag)) else "1")
    return found


def send(client, target, fields, data, changed=()):
    """As a query and as a form, with some fields spoilt. Whatever it stores is rolled back."""
    spoilt = data.draw(st.dictionaries(st.sampled_from(sorted(fields)), words, min_size=1, max_size=3))
    sent = {**fields, **spoilt, **({"fields": [*spoilt.keys() & changed, *changed[:8]]} if changed else {})}
    body = urlencode(sent, doseq=True, errors="surrogatepass")
    cache.clear()
    with transaction.atomic():
        statuses = [client.get(f"{target}?{body}").status_code]
        statuses += [client.post(target, body, content_type="application/x-www-form-urlencoded").status_code]
        transaction.set_rollback(True)
    assert max(statuses) < 500


@pytest.fixture
def admins(admin_user):
    return lambda design: create_army(Owner.objects.get_or_create(user=admin_user)[0], design)


UNSEEN = [
    "q",
    "page",
    "format",
    "layout",
    "list",
    "link",
    "category",
    "step",
    "direction",
    "open",
    "game",
    "held",
    "next",
]
UNSEEN += ["troop_type", "proposal", "copies", "a", "b", "side", "unit", "which", "amount", "figures", "name", "text"]


@pytest.mark.parametrize(("route", "names"), list(routes()))
def test_every_route(admin_client, admin_user, admins, route, names):
    army = admins(
        samples(current_revision())["dwarf-holds"].design.changed(units=[{"race": "elf", "weapons": ["bow"]}])
    )
    target = address(route, names, army)
    own = fields_of(admin_client.get(target).content.decode(errors="replace"))
    fields = own if len(own) > 1 else {**dict.fromkeys(UNSEEN, "1"), "do": "wound", "id": "1"}

    @settings(max_examples=12)
    @given(st.data())
    def fuzz(data):
        admin_client.force_login(admin_user)
        send(admin_client, target, fields, data)
        admin_client.cookies.pop("sessionid", None)

    fuzz()


@pytest.mark.parametrize("key", GAMES)
def test_every_games_forms(admin_client, admins, key):
    game, found = GAMES[key], samples(current_revision())
    design = next((sample.design for sample in found.values() if sample.design.game == key), None)
    army = admins(design) if design else Army.objects.get(starter="dwarf-holds")
    catalogue, unit = game.catalogue(None), army.units.all()[1]
    forms = [
        (
            url("builder:save-army", army),
            fields_of(admin_client.get(url("builder:army", army)).text),
            game.settings_fields(catalogue),
        ),
        (
            url("builder:save-unit", unit),
            fields_of(admin_client.get(url("builder:unit", unit)).text),
            game.unit_fields(catalogue),
        ),
    ]

    @settings(max_examples=50)
    @given(st.data())
    def fuzz(data):
        target, fields, known = data.draw(st.sampled_from(forms))
        stamp = {
            "tab": "t",
            "turn": "1",
            "version": "1",
            "runs": "",
            **data.draw(st.sampled_from([{}, {}, {"base": "{}"}])),
        }
        send(admin_client, target, {**fields, **stamp}, data, data.draw(st.permutations(sorted(known))))

    fuzz()


@pytest.mark.parametrize("model", ALL_MODELS.values(), ids=lambda model: model.__name__)
def test_the_admins_forms(admin_client, model):
    entry = model.objects.first()
    fields = {name: value for name, value in entry.row().items() if value} | {"q": "", "copy": entry.key}
    root = f"/admin/rules/{model._meta.model_name}/"

    @settings(max_examples=8)
    @given(st.data())
    def fuzz(data):
        send(
            admin_client, root + data.draw(st.sampled_from(["add/", f"{entry.pk}/change/", "price/", ""])), fields, data
        )

    fuzz()
