"""A spoilt file or tap is refused, or else whatever was made of it opens. The test client raises what a view does."""

import csv
import gzip
import io
import json
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.exchange.sources import file_source
from armybuilder.models import Event
from config.hosting.backups import BadBackup
from config.hosting.restoring import in_scratch_database
from rules.engine import DATA
from rules.engine.files import BadFile
from tests.battles.phones import Phone, start
from tests.browser.battle_engine.generated_taps import Players
from tests.damage import damaged_or_muddled, edge_words, rolled_back, with_bytes_damaged, words
from tests.exchange.test_import_page import confirm, upload
from tests.exchange.test_real_files import FILES, as_shown, exported
from tests.helpers import FIXTURES, HOMEBREW, MAGE_TYPE, NEWT_RIDERS, RUNECALLER, TUSKERS, WARRIOR_TYPE, give_army

pytestmark = pytest.mark.slow

PACK = {
    "name": "Winter Open", "points_limit": 4_000, "shares": {"common": 33, "rare": 15}, "banned": ["Flying", "Boar"],
    "max_mage_level": 1, "max_copies": 2, "max_unit_share": 30, "stat_limits": {"protection": 8}, "homebrew": False,
    "lift_caps": True,
}  # fmt: skip
EVERY_KIND_OF_INVENTION = json.loads((DATA / "lists/the-tidewrack.json").read_bytes())["homebrew"]
INVENTED_UNIT = {
    "race": "Shellback", "kind": "character", "mount": "Surf Strider", "traits": ["Locked Shells", "Slippery"],
    "weapons": ["Cracking Claw", "Urchin Spines", "Scalding Brine"], "items": ["The Drowned Bell"],
    "mage": {"level": 2, "mana": 9, "realms": ["Tides"]},
}  # fmt: skip
FROM_A_BOOK = {"list": "Holds", "book": "dwarf-holds", "edition": 1, "troop_type": {**WARRIOR_TYPE, "key": "warriors"}}
SMALLER_GAMES_TROOPS = json.loads((FIXTURES / "warband.json").read_bytes())["units"][0]["models"]

# The part of an army file that is spoilt, and the rest of it.
ARMY_FILES = {
    "rule pack": ({"rule_pack": PACK}, {"units": [TUSKERS, RUNECALLER]}),
    "homebrew": ({"homebrew": EVERY_KIND_OF_INVENTION}, {"units": [INVENTED_UNIT]}),
    "book": (
        {"units": [{**WARRIOR_TYPE, "key": "warriors", "limit": 2, "sizes": [4, 6]}, MAGE_TYPE]},
        {"type": "list"},
    ),
    "smaller game's book": (
        {"units": [{"key": "band", "limit": 1, "models": SMALLER_GAMES_TROOPS[:1]}]},
        {"type": "list", "game": "warband"},
    ),
    "unit from a book": ({"units": [{"race": "Dwarf", "from_list": FROM_A_BOOK}]}, {}),
}

EVENT_FILE = {
    "type": "event", "name": "Club day", "game": "legions-of-battle", "notes": "Hall 2", "seed": 7,
    "date": "2030-01-05", "time_zone": "Europe/Berlin", "deadline": "2030-01-04T18:00",
    "planned_rounds": 3, "round_minutes": 90, "armies_revealed": True, "points_limit": 2_000,
    "points": {"smashing": 5, "win": 4, "draw": 1.5, "loss": 0},
    "rule_pack": {"banned": ["Flying"]}, "allowed_books": [{"key": "wild-herds", "name": "Herds"}],
    "players": [
        {"id": "a", "name": "Dwarfs", "army": {"units": [{"race": "Dwarf"}]}, "review": "sent-back", "note": "Few"},
        {"id": "b"},
        {"id": "c", "dropped": True},
    ],
    "rounds": [
        [{"players": ["a", "b"], "scores": [2400.5, 1100], "table": 2}, {"players": ["c"]}],
        [{"players": ["b", "a"], "scores": [0, 1], "reports": [[1, 2], None]}],
    ],
    "changes": [
        {"time": "2030-01-05T12:00:00Z", "kind": "corrected", "round": 1, "players": ["a", "b"],
         "before": [1, 2], "after": [2400.5, 1100], "reason": "Recounted"},
    ],
}  # fmt: skip


def imports_and_opens(client, name, content):
    """False if it is refused. Muster has to read its own export of what it accepts."""
    with rolled_back():
        preview = upload(client, name, content)
        assert preview.status_code in (200, 422)
        if "digest" not in preview.context:
            return False
        army = confirm(client, preview, **as_shown(preview)).url
        assert client.get(army).status_code == 200
        export = client.get(f"{army}export/?format=json&download").content
        assert client.post("/api/price", export, content_type="application/json").status_code == 200
        return True


@pytest.mark.parametrize("part", ARMY_FILES)
def test_a_spoilt_part_of_an_army_file(owner, part):
    spoilable, the_rest = ARMY_FILES[part]
    assert imports_and_opens(owner, "army.json", json.dumps(spoilable | the_rest).encode())

    @settings(max_examples=16)
    @given(damaged_or_muddled(spoilable))
    def check(text):
        imports_and_opens(owner, "army.json", json.dumps(json.loads(text) | the_rest).encode())

    check()


def test_a_spoilt_cell_of_an_exported_spreadsheet(owner):
    """An export has columns that a player's own sheet lacks, such as the army's settings and its inventions."""
    army = give_army(owner, NEWT_RIDERS, RUNECALLER, homebrew=HOMEBREW, name="Mire")
    sheet = exported(owner, army, "csv")
    rows = list(csv.reader(io.StringIO(sheet.decode("utf-8-sig"))))
    filled = [(row, column) for row in range(1, len(rows)) for column, cell in enumerate(rows[row]) if cell]
    assert imports_and_opens(owner, "army.csv", sheet)

    @settings(max_examples=25)
    @given(st.sampled_from(filled), st.data())
    def check(place, data):
        row, column = place
        spoilt = [list(cells) for cells in rows]
        is_an_invention = rows[row][column].startswith("{")
        values = damaged_or_muddled(json.loads(rows[row][column])) if is_an_invention else edge_words | words
        spoilt[row][column] = data.draw(values)
        text = io.StringIO()
        csv.writer(text).writerows(spoilt)
        imports_and_opens(owner, "army.csv", text.getvalue().encode(errors="surrogatepass"))

    check()


@st.composite
def with_a_part_damaged(draw, workbook):
    """The zip itself stays sound, or its checksums would turn the damage away before any sheet is read."""
    source = ZipFile(io.BytesIO(workbook))
    victim = draw(st.sampled_from([name for name in source.namelist() if source.read(name)]))
    packed = io.BytesIO()
    with ZipFile(packed, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, draw(with_bytes_damaged(content)) if name == victim else content)
    return packed.getvalue()


@pytest.mark.parametrize("name", ["workbook.xlsx", "workbook.ods", "two-sheets.xls"])
def test_a_damaged_workbook(name):
    workbook = (FILES / name).read_bytes()
    damages = with_bytes_damaged(workbook)
    if workbook.startswith(b"PK"):
        damages |= with_a_part_damaged(workbook)

    @settings(max_examples=10)
    @given(damages)
    def check(content):
        try:
            assert file_source(content, name).text
        except BadFile as refusal:
            assert refusal.faults

    check()


@settings(max_examples=120)
@given(damaged_or_muddled(EVENT_FILE))
def test_a_spoilt_event_file_is_answered_or_refused_by_the_api(client, text):
    assert client.post("/api/event", text, content_type="application/json").status_code in (200, 400)


def event_imports_and_opens(client, text):
    def imported(content):
        return client.post("/events/import/", {"file": SimpleUploadedFile("day.json", content)}).status_code == 302

    with rolled_back():
        if not imported(text.encode()):
            return False
        event = Event.objects.get()
        desk, public = event.get_absolute_url(), f"/t/{event.share_token}/"
        client.post(f"{desk}draw/", {"number": event.rounds.count() + 1})
        for page in (desk, f"{desk}settings/", public, f"{public}rounds/", f"{public}rules/", f"{public}games.csv"):
            assert client.get(page).status_code == 200
        assert imported(client.get(f"{desk}event.json").content)
        return True


def test_a_spoilt_event_file(owner):
    assert event_imports_and_opens(owner, json.dumps(EVENT_FILE))

    @settings(max_examples=24)
    @given(damaged_or_muddled(EVENT_FILE))
    def check(text):
        event_imports_and_opens(owner, text)

    check()


def test_spoilt_taps_leave_a_battle_that_opens(owner, stranger):
    """A stored tap is played again for good, so one that fails would lock both players out."""
    army = give_army(owner, TUSKERS, RUNECALLER)
    battle = start(owner, army, link=army.share_token)
    phones = [Phone(owner, battle), Phone(stranger, battle)]
    phones[1].join()
    sound_taps = Players(battle.armies, seed=0, two_phones=True).play(60)

    @settings(max_examples=3)
    @given(st.data())
    def check(data):
        with rolled_back():
            statuses = set()
            for tap in sound_taps:
                text = data.draw(st.just(json.dumps(tap.stored())) | damaged_or_muddled(tap.stored()))
                statuses.add(phones[tap.by].send(text).status_code)
            assert statuses <= {204, 422}
            assert phones[0].news()["taps"]
            assert phones[1].page().status_code == 200
            assert phones[0].result_page().status_code == 200
            assert owner.get("/account/download/").status_code == 200

    check()


def test_a_damaged_backup_is_refused(django_db_blocker, tmp_path):
    whole = gzip.compress(gzip.decompress((FIXTURES / "site.muster").read_bytes()), mtime=0)
    header_size = 10  # gzip's, which no checksum covers
    path = tmp_path / "club.muster"

    @settings(max_examples=5)
    @given(with_bytes_damaged(whole[header_size:]))
    def check(body):
        path.write_bytes(whole[:header_size] + body)
        with django_db_blocker.unblock(), pytest.raises(BadBackup), in_scratch_database(path):
            pass

    check()
