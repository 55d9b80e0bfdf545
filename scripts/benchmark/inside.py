"""The parts of the benchmark that need Django itself: filling a site, measuring memory, and timing a lock."""

import json
import os
import sys
import time
import tracemalloc

import django


def fill(armies: int) -> None:
    """Copies of the site's first army cut to three units, five to an owner."""
    from django.db import transaction

    from armybuilder.models import Army, EntryUse, Owner, Unit

    model = Army.objects.filter(starter=None).earliest("pk")
    units = [(unit.document, list(unit.uses.values("group", "key"))) for unit in model.units.all()[:3]]
    fields = {"game": model.game, "document": model.document, "receipt": model.receipt, "summary": model.summary}
    for start in range(0, armies, 5_000):
        with transaction.atomic():
            owners = Owner.objects.bulk_create(Owner(cookie_hash=f"{start + n:064}") for n in range(1_000))
            made = Army.objects.bulk_create(Army(owner=owner, **fields) for owner in owners * 5)
            holding = Army.holders.through
            holding.objects.bulk_create(holding(army_id=army.pk, owner_id=army.owner_id) for army in made)
            for place, (document, uses) in enumerate(units):
                rows = Unit.objects.bulk_create(Unit(army=army, position=place, document=document) for army in made)
                EntryUse.objects.bulk_create(EntryUse(unit=row, **use) for row in rows for use in uses)


def fill_books(books: int) -> None:
    """Each of another player's, with 30 inventions, and published with one follower and listed in the library."""
    from django.db import transaction

    from armybuilder.models import Army, Edition, Owner, PublishedBook

    model = Army.objects.filter(game__endswith="/list", owner__isnull=False).earliest("pk")
    fields = {"game": model.game, "document": model.document, "summary": model.summary, "inventions": model.inventions}
    for start in range(0, books, 1_000):
        with transaction.atomic():
            players = (Owner(cookie_hash=f"b{start + n:063}", has_books=True) for n in range(1_000))
            owners = Owner.objects.bulk_create(players)
            drafts = Army.objects.bulk_create(Army(owner=owner, **fields) for owner in owners)
            holding = Army.holders.through
            holding.objects.bulk_create(holding(army_id=draft.pk, owner_id=draft.owner_id) for draft in drafts)
            published = PublishedBook.objects.bulk_create(
                PublishedBook(key=draft.slug, slug=draft.slug, game=draft.game, draft=draft, latest=1, listed=1)
                for draft in drafts
            )
            rows = Army.objects.bulk_create(Army(**fields) for _book in published)
            Edition.objects.bulk_create(
                Edition(book=book, number=1, rows=each) for book, each in zip(published, rows, strict=True)
            )
            following = PublishedBook.followers.through
            following.objects.bulk_create(
                following(publishedbook_id=book.pk, owner_id=owner.pk)
                for book, owner in zip(published, reversed(owners), strict=True)
            )


def peak_memory(cookie: str, paths: dict[str, str]) -> dict[str, int]:
    """The most that Python allocates during a request, with no unit's price remembered from before."""
    from django.test import Client

    from armybuilder.armies import cached_cards
    from rules.catalogue import current_catalogue

    client = Client(headers={"Host": "127.0.0.1"})
    client.cookies["muster_guest"] = cookie
    current_catalogue()
    peaks = {}
    for name, path in paths.items():
        client.get(path)  # loads its templates
        cached_cards.CACHE.clear()
        tracemalloc.start()
        client.get(path)
        peaks[name] = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peaks


def import_lock() -> float:
    """The milliseconds for which importing the most custom entries that a file can hold keeps the write lock."""
    from dataclasses import asdict

    from rules.admin.exchange.importing import Plan
    from rules.admin.exchange.reading import read_entries
    from rules.engine.legions.catalogue import book
    from rules.engine.legions.custom import MAX_CUSTOM_ENTRIES

    sword = asdict(book().items["caliburn"])  # an item has the most fields
    rows = [{**sword, "key": f"sword-{number:08}", "name": f"Sword {number}"} for number in range(MAX_CUSTOM_ENTRIES)]
    plan = Plan(read_entries(json.dumps({"custom": {"items": rows}}).encode()), replace=set())
    started = time.perf_counter()
    plan.save()
    return 1000 * (time.perf_counter() - started)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    job, *arguments = sys.argv[1:]
    if job == "fill":
        fill(armies=int(arguments[0]))
    elif job == "fill_books":
        fill_books(books=int(arguments[0]))
    elif job == "import_lock":
        print(import_lock())
    else:
        print(json.dumps(peak_memory(cookie=arguments[0], paths=json.loads(arguments[1]))))
