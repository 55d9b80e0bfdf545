"""Signing in, deleting an account and Download everything each reach every kind of thing that a player can have.

The links to Owner are found from the models. A new one needs a Belonging, and an example here.
"""

import io
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import models
from django.test.utils import isolate_apps

from armybuilder.accounts import belongings
from armybuilder.accounts.archive import zip_everything
from armybuilder.accounts.services import adopt, delete_account
from armybuilder.armies.loading import load
from armybuilder.armies.services import create_army
from armybuilder.battles.services import join_battle, start_battle
from armybuilder.models import Battle, Event, Owner, PublishedBook
from armybuilder.sharing.services import add_holder, freeze
from armybuilder.sharing.snapshots import to_snapshot
from tests.helpers import WARRIORS, read

pytestmark = pytest.mark.django_db


def nobodys_army():
    return create_army(None, read(WARRIORS))


def frozen_by_a_friend(owner):
    """Of an army that has since been deleted."""
    army = create_army(owner, read(WARRIORS))
    freeze(army, Owner.objects.create(cookie_hash="friend"))
    army.delete()


def begin_battle(owner):
    snapshot = to_snapshot(load(nobodys_army()))
    return start_battle(owner, snapshot, snapshot)


def join_a_friends_battle(owner):
    join_battle(begin_battle(Owner.objects.create(cookie_hash="friend")), owner)


def an_event():
    return Event.objects.create(name="Open", game="mathain", date="2030-01-05", time_zone="UTC", planned_rounds=3)


# For each link, a way to give an owner one such thing.
EXAMPLES = {
    "armybuilder.Army.owner": lambda owner: create_army(owner, read(WARRIORS)),
    "armybuilder.Army.holders": lambda owner: add_holder(nobodys_army(), owner),
    "armybuilder.PublishedBook.followers": lambda owner: owner.followed.add(PublishedBook.objects.first()),
    "armybuilder.Pack.owner": lambda owner: owner.packs.create(document={"name": "Winter Open"}),
    "armybuilder.OwnedFigures.owner": lambda owner: owner.figures.create(owned=20, painted=4, per_stand=4),
    "armybuilder.Step.author": lambda owner: owner.steps.create(army=nobodys_army(), number=1, changes=[]),
    "armybuilder.FrozenRoster.owner": lambda owner: freeze(nobodys_army(), owner),
    "armybuilder.FrozenRoster.army_owner": frozen_by_a_friend,
    "armybuilder.Battle.owner": begin_battle,
    "armybuilder.Battle.opponent": join_a_friends_battle,
    "armybuilder.Event.organisers": lambda owner: owner.organised.add(an_event()),
    "armybuilder.Entrant.holders": lambda owner: owner.entered.create(event=an_event(), name="Holds"),
}
ANOTHERS_TOO = {"armybuilder.Battle.opponent"}  # whoever began a battle keeps it


def links_to_owner(registry=apps):
    """Every field that links rows to an Owner, by its label, whatever its name or its kind."""
    found = {}
    for model in registry.get_models():
        for field in [*model._meta.local_fields, *model._meta.local_many_to_many]:
            if field.related_model is Owner or (model is Owner and field.many_to_many):
                found[str(field)] = field
    return found


each_link = pytest.mark.parametrize("link", links_to_owner())


def rows_of(link):
    """The rows that hold the link, and the name of their key to Owner. A many-to-many has a table of its own."""
    field = links_to_owner()[link]
    model = field.remote_field.through if field.many_to_many else field.model
    keys = [key for key in model._meta.fields if key.related_model is Owner] if field.many_to_many else [field]
    return model._base_manager.all(), keys[0].name


def is_adopted(link):
    guest, user = Owner.objects.create(cookie_hash="guest"), User.objects.create_user("borri")
    EXAMPLES[link](guest)

    adopt("guest", user)

    rows, key = rows_of(link)
    return rows.filter(**{f"{key}__user": user}).exists() and not rows.filter(**{key: guest}).exists()


def is_deleted(link):
    owner = Owner.objects.create(user=User.objects.create_user("borri"))
    EXAMPLES[link](owner)
    rows, key = rows_of(link)
    row = rows.get(**{key: owner})

    delete_account(owner.user, with_frozen=True)

    return not rows.filter(pk=row.pk).exists()


def is_downloaded(link):
    owner = Owner.objects.create()
    EXAMPLES[link](owner)

    content = zip_everything(owner, None)

    return bool(ZipFile(io.BytesIO(content)).namelist())


def test_every_link_to_an_owner_has_its_belonging():
    assert {belonging.link for belonging in belongings.BELONGINGS} == links_to_owner().keys()


def test_every_link_to_an_owner_has_its_example():
    assert EXAMPLES.keys() == links_to_owner().keys()


@each_link
def test_signing_in_adopts_it(link):
    assert is_adopted(link)


@pytest.mark.parametrize("link", sorted(links_to_owner().keys() - ANOTHERS_TOO))
def test_deleting_the_account_deletes_it(link):
    assert is_deleted(link)


def test_deleting_the_account_leaves_a_joined_battle_to_whoever_began_it():
    owner = Owner.objects.create(user=User.objects.create_user("borri"))
    join_a_friends_battle(owner)

    delete_account(owner.user, with_frozen=True)

    assert Battle.objects.get().opponent is None


@pytest.mark.parametrize("link", sorted(links_to_owner().keys() - {"armybuilder.Step.author"}))  # undo is no file
def test_download_everything_has_it(link):
    assert is_downloaded(link)


# The tests above can fail


def test_a_new_models_links_are_found_whatever_their_names():
    with isolate_apps("armybuilder") as registry:

        class Event(models.Model):  # noqa: DJ008
            organiser = models.ForeignKey(Owner, on_delete=models.PROTECT, related_name="+")
            winner = models.OneToOneField(Owner, on_delete=models.PROTECT, related_name="+")
            players = models.ManyToManyField(Owner, related_name="+")

            class Meta:
                app_label = "armybuilder"

    assert links_to_owner(registry).keys() == {
        "armybuilder.Event.organiser",
        "armybuilder.Event.winner",
        "armybuilder.Event.players",
    }


@pytest.mark.parametrize(
    ("belonging", "forgotten", "check"),
    [
        (belongings.HeldArmies, "adopt", is_adopted),
        (belongings.Battles, "adopt", is_adopted),
        (belongings.FrozenRosters, "delete", is_deleted),
        (belongings.HeldArmies, "files", is_downloaded),
        (belongings.Battles, "files", is_downloaded),
    ],
)
def test_a_belonging_that_is_missed_is_noticed(monkeypatch, belonging, forgotten, check):
    monkeypatch.setattr(belonging, forgotten, lambda *arguments, **options: [])

    assert not check(belonging.link)
