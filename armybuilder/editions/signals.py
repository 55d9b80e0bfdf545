"""Keeps `Owner.has_books` true, however a player comes by a book."""

from collections.abc import Collection

from django.db.models import Model

from armybuilder.models import Army, Owner, PublishedBook


def note_who_has_books(instance: Model, action: str, model: type[Model], pk_set: Collection[int], **_: object) -> None:
    """For the signal of `Army.holders` and of `PublishedBook.followers`, from either side."""
    if action != "post_add":
        return
    if isinstance(instance, Owner):
        if model is PublishedBook or Army.objects.filter(pk__in=pk_set, game__endswith="/list").exists():
            Owner.objects.filter(pk=instance.pk).update(has_books=True)
    elif isinstance(instance, PublishedBook) or (isinstance(instance, Army) and instance.is_book):
        Owner.objects.filter(pk__in=pk_set).update(has_books=True)
