"""Writing, copying, changing and deleting a rule pack."""

import io
import json
from zipfile import ZipFile

import pytest

from armybuilder.core.rate_limits import CREATING
from armybuilder.editions.publishing import publish
from armybuilder.packs import services
from rules.engine.packs import AllowedBook, RulePack
from rules.models import Trait
from tests.helpers import AWKWARD, confirm, give_army
from tests.packs.writing import WINTER_OPEN, change, players_packs, sentences_on, write, written

EVERY_RULE = {
    "shares-common": "33",
    "shares-rare": "0",
    "banned": ["races/orc", "traits/flying"],
    "max_mage_level": "0",
    "max_copies": "2",
    "max_unit_share": "30",
    "stat_limits-protection": "9",
    "homebrew": "",
    "lift_caps": "on",
    "books": ["dwarf-holds"],
}


def as_posted(form):
    """What a browser would send if nothing were touched."""
    values = {field.name: field.value() for field in form}
    return {name: value for name, value in values.items() if value is not None}


def test_a_guest_writes_every_rule(owner):
    pack = written(owner, **EVERY_RULE)

    assert pack.rules == RulePack(
        name="Winter Open",
        points_limit=4000,
        shares={"common": 33, "rare": 0},
        banned=("races/orc", "traits/flying"),
        max_mage_level=0,
        max_copies=2,
        max_unit_share=30,
        stat_limits={"protection": 9},
        homebrew=False,
        lift_caps=True,
        books=(AllowedBook(key="dwarf-holds", name="Dwarfs of the Mountain Holds"),),
        token=pack.token,
    )


def test_a_blank_form_with_a_name_sets_no_rule(owner):
    form = owner.get("/packs/new/").context["form"]

    owner.post("/packs/new/", {**as_posted(form), "name": "Plain", "version": 1})

    assert players_packs().get().document == {"name": "Plain"}


def test_saving_a_pack_untouched_changes_nothing(owner):
    pack = written(owner, **EVERY_RULE)
    form = owner.get(f"/packs/{pack.slug}/").context["form"]

    change(owner, pack, **as_posted(form))

    assert pack.version == 1


@pytest.mark.parametrize("typed", ["2000", "2,000", "2.000", " 2 000 "])
def test_a_limit_is_read_as_people_type_it(owner, typed):
    assert written(owner, points_limit=typed).rules.points_limit == 2000


@pytest.mark.parametrize("typed", ["30%", "30 %"])
def test_a_share_can_have_its_sign(owner, typed):
    assert written(owner, max_unit_share=typed).rules.max_unit_share == 30


@pytest.mark.parametrize(
    ("field", "typed", "reason"),
    [
        ("name", " ", "Give it a name."),
        ("name", "x" * 121, "That is too long. It can have at most 120 characters."),
        ("points_limit", "lots", "Enter a whole number."),
        ("points_limit", "-1", "That is too low. The least is 0."),
        ("shares-rare", "101", "That is too high. The most is 100."),
        ("max_copies", "0", "That is too low. The least is 1."),
        ("max_unit_share", "33.3", "Enter a whole number."),
        ("stat_limits-might", "100", "That is too high. The most is 99."),
    ],
)
def test_bad_input_is_refused_beside_its_field(owner, field, typed, reason):
    page = write(owner, **{field: typed})

    assert page.context["form"].errors == {field: [reason]}
    assert f'id="id_{field}_error"' in page.text


def test_a_refused_form_keeps_its_ticks(owner):
    form = write(owner, **EVERY_RULE, points_limit="lots").context["form"]

    ticks = [tick for group in [*form.ban_groups, *form.book_groups] for tick in group.ticks]
    assert [tick.value for tick in ticks if tick.is_ticked] == ["races/orc", "traits/flying", "dwarf-holds"]


def test_a_ban_on_no_entry_is_refused(owner):
    assert list(write(owner, banned="races/nobody").context["form"].errors) == ["banned"]


def test_a_second_tap_makes_no_second_pack(owner):
    write(owner, command_id="1")
    write(owner, command_id="1")

    assert players_packs().count() == 1


def test_a_form_that_is_changed_after_a_lost_reply_changes_the_pack_that_it_made(owner):
    write(owner, command_id="1")
    write(owner, command_id="1", points_limit="500")

    assert players_packs().get().rules.points_limit == 500


def test_a_second_tap_on_saving_a_change_is_no_conflict(organiser, pack):
    change(organiser, pack, version=1, points_limit="500")

    assert change(organiser, pack, version=1, points_limit="500").status_code == 302


def test_an_older_tab_overwrites_nothing(organiser, pack):
    change(organiser, pack, points_limit="500")

    change(organiser, pack, version=1, points_limit="600")

    assert pack.rules.points_limit == 500


def test_an_older_tab_is_shown_what_the_pack_now_says(organiser, pack):
    change(organiser, pack, points_limit="500")

    assert "An army has at most 500 points." in change(organiser, pack, version=1, points_limit="600").text


def test_an_older_tab_can_save_once_it_has_been_told(organiser, pack):
    change(organiser, pack, points_limit="500")
    told = change(organiser, pack, version=1, points_limit="600")

    change(organiser, pack, version=told.context["version"], points_limit="600")

    assert pack.rules.points_limit == 600


def test_a_fault_in_an_older_tab_does_not_hide_that_it_is_older(organiser, pack):
    change(organiser, pack, points_limit="500")

    assert change(organiser, pack, version=1, points_limit="lots").context["version"] == 1


def test_one_pack_too_many_is_refused(organiser, pack, monkeypatch):
    monkeypatch.setattr(services, "MAX_PACKS", 1)

    assert "You can keep 1 rule pack." in write(organiser).text


def test_writing_packs_is_rate_limited(owner):
    CREATING.requests.spend(owner.get("/packs/").wsgi_request, CREATING.requests.for_a_visitor)

    assert write(owner).status_code == 429


def test_a_new_pack_leads_back_with_its_token(owner):
    response = write(owner, "/packs/new/?next=/somewhere/%3Fname%3DSpring")

    assert response.url == f"/somewhere/?name=Spring&pack={players_packs().get().token}"


@pytest.mark.parametrize("address", ["https://example.org/", "//example.org/", "/\\example.org/", "nowhere"])
def test_a_new_pack_never_leads_off_the_site(owner, address):
    response = write(owner, f"/packs/new/?next={address}")

    assert response.url == players_packs().get().get_absolute_url()


def test_the_list_has_your_own_packs_and_nobody_elses(owner, pack):
    own = written(owner)

    assert [each.pack for each in owner.get("/packs/").context["own"]] == [own]


def test_a_copy_has_every_rule_and_even_a_book_that_its_maker_lacks(owner, organiser):
    book = give_army(organiser, {"race": "Elf"}, type="list", name="Club Elves")
    publish(book)
    original = written(organiser, **{**EVERY_RULE, "books": [book.book_key]})
    address = f"/packs/new/?like={original.token}"

    copy = written(owner, address=address, **as_posted(owner.get(address).context["form"]))

    assert copy.document == {**original.document, "name": "Winter Open (copy)"}


def test_an_example_cannot_be_edited(owner):
    example = owner.get("/p/no-magic/").context["pack"]

    assert change(owner, example).status_code == 404


def test_deleting_asks_first(organiser, pack):
    organiser.post(f"/packs/{pack.slug}/delete/")

    assert players_packs().exists()


def test_a_deleted_packs_link_stops_working(organiser, pack):
    confirm(organiser, f"/packs/{pack.slug}/delete/")

    assert organiser.get(pack.get_absolute_url()).status_code == 404


def test_anyone_with_the_link_reads_its_sentences(owner, pack):
    assert "An army has at most 4,000 points." in owner.get(pack.get_absolute_url()).text


def test_its_page_offers_editing_only_to_its_owner(owner, pack):
    assert pack.slug not in owner.get(pack.get_absolute_url()).text


def test_a_name_stays_text(owner):
    assert "<b> åäö" not in owner.get(written(owner, name=AWKWARD).get_absolute_url()).text


def test_a_ban_follows_a_renamed_entry(owner):
    pack = written(owner, banned="traits/flying")
    trait = Trait.objects.get(key="flying")
    trait.name = "Winged"
    trait.save()

    assert any("Winged" in sentence for sentence in sentences_on(owner.get(pack.get_absolute_url())))


def test_download_everything_has_a_pack_as_an_army_file(owner):
    written(owner, banned="traits/flying")

    archive = ZipFile(io.BytesIO(owner.get("/account/download/").getvalue()))

    rules = json.loads(archive.read("packs/Winter Open.json"))["rule_pack"]
    assert rules == {"name": WINTER_OPEN["name"], "points_limit": 4000, "banned": ["Flying"]}
