"""A book that has been published, and its editions. Its author goes on editing the draft, which is an Army."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from armybuilder.models.armies import Army
from armybuilder.models.owners import Owner


class PublishedBooks(models.Manager["PublishedBook"]):
    def delete_abandoned(self) -> None:
        """A book outlives its draft for as long as anybody follows it."""
        abandoned = list(self.filter(draft=None, followers=None))
        Army.objects.filter(edition__book__in=abandoned).delete()
        self.filter(pk__in=[book.pk for book in abandoned]).delete()


class PublishedBook(models.Model):
    class Offer(models.TextChoices):
        NONE = "", gettext_lazy("Not offered")
        WAITING = "waiting", gettext_lazy("Waiting for approval")
        APPROVED = "approved", gettext_lazy("Listed")
        DECLINED = "declined", gettext_lazy("Declined")

    key = models.CharField(max_length=26, unique=True)  # its draft's `book_key`
    slug = models.CharField(max_length=12)  # its draft's
    game = models.CharField(max_length=40)
    is_starter = models.BooleanField(default=False, db_index=True)
    draft = models.OneToOneField(Army, null=True, on_delete=models.SET_NULL, related_name="published")
    followers = models.ManyToManyField(Owner, related_name="followed")

    latest = models.PositiveIntegerField(default=0)  # the number of its newest edition
    digest = models.CharField(max_length=64, blank=True)  # of that edition: see armies/summaries.py

    offer = models.CharField(gettext_lazy("library"), max_length=10, choices=Offer, blank=True, db_index=True)
    listed = models.PositiveIntegerField(null=True, db_index=True)  # the number of the edition that the library shows
    words = models.TextField(blank=True)  # of that edition, for searching

    objects = PublishedBooks()

    class Meta:
        verbose_name = "library book"

    def __str__(self) -> str:
        return self.key


class Edition(models.Model):
    """It never changes. Its `rows` are a copy of the draft that nobody can edit, and have a link of their own."""

    book = models.ForeignKey(PublishedBook, on_delete=models.CASCADE, related_name="editions", db_index=False)
    number = models.PositiveIntegerField()
    note = models.TextField(blank=True)  # what is new
    created = models.DateTimeField(default=timezone.now)
    rows = models.OneToOneField(Army, on_delete=models.CASCADE, related_name="edition")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["book", "number"], name="one_edition_a_number")]

    def __str__(self) -> str:
        return f"{self.book_id}/{self.number}"


def latest_editions() -> models.QuerySet[Edition]:
    return Edition.objects.filter(number=models.F("book__latest")).select_related("book", "rows")
