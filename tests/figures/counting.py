"""Filling in a page of figures as a browser does."""

from django.urls import reverse

from armybuilder.figures.stock import stock_of
from armybuilder.models import Owner


def page_of(book):
    return reverse("figures:book", args=[book.slug])


class Sheet:
    """A page that is open. It posts every box, as it last saw them."""

    def __init__(self, client, address):
        self.client = client
        self.address = address
        self._read(client.get(address))

    def _read(self, response):
        self.response = response
        self.rows = {row.line.name: row for row in response.context["rows"]}
        self.data = {f"{row.line.id}-was": row.was for row in self.rows.values()}
        self.data |= {box.name: box.text for row in self.rows.values() for box in row.boxes}

    def type(self, troop_type, **boxes):
        self.data |= {f"{self.rows[troop_type].line.id}-{name}": text for name, text in boxes.items()}
        return self

    def save(self):
        self._read(self.client.post(self.address, self.data, headers={"HX-Request": "true"}))
        return self

    def box(self, troop_type, name):
        return next(box for box in self.rows[troop_type].boxes if box.name.endswith(name))

    @property
    def errors(self):
        return [str(box.error) for row in self.rows.values() for box in row.boxes if box.error]


def count(client, book, troop_type, **boxes):
    return Sheet(client, page_of(book)).type(troop_type, **boxes).save()


def stored():
    """Every player's counts."""
    return sorted(figures for owner in Owner.objects.all() for figures in stock_of(owner).values())
