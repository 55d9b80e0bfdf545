"""What the admin pages of every game's entries share: counting an entry's uses, and retiring it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.contrib import admin
from django.db import models, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from rules.catalogue import hold_catalogue, mark_changed
from rules.engine.messages import figure
from rules.engine.searching import Search
from rules.models import SECTION_OF, Entry, group_of
from rules.number_field import WholeNumberField
from rules.usage import MOST_COUNTED, units_using

EntryT = TypeVar("EntryT", bound=Entry)

LAST_FIELDS = ("summary", "retired")


@contextmanager
def _catalogue_held_for(request: HttpRequest) -> Iterator[None]:
    if request.method != "POST":
        yield
        return
    with transaction.atomic():
        hold_catalogue(to_change=True)
        yield


class OriginFilter(admin.SimpleListFilter):
    title = gettext_lazy("origin")
    parameter_name = "origin"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("book", pgettext("the rulebook", "Book")), ("custom", _("Custom"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Entry]) -> QuerySet[Entry]:
        if not self.value():
            return queryset
        return queryset.filter(custom=self.value() == "custom")


class EntryAdmin(admin.ModelAdmin[EntryT]):
    search_fields = ["name", "summary"]
    list_filter = [OriginFilter, "retired"]
    actions = ["retire", "bring_back"]
    formfield_overrides = {models.IntegerField: {"form_class": WholeNumberField, "widget": WholeNumberField.widget}}

    @property
    def section(self) -> str:
        return SECTION_OF[self.model]

    # Checking what uses an entry, and then changing or deleting it, is one transaction.

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, object] | None = None) -> HttpResponse:
        with _catalogue_held_for(request):
            return super().changelist_view(request, extra_context)

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: dict[str, object] | None = None,
    ) -> HttpResponse:
        with _catalogue_held_for(request):
            return super().changeform_view(request, object_id, form_url, extra_context)

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, object] | None = None
    ) -> HttpResponse:
        with _catalogue_held_for(request):
            return super().delete_view(request, object_id, extra_context)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[EntryT], search_term: str
    ) -> tuple[QuerySet[EntryT], bool]:
        """As players' searches read, which no database does alike."""
        if not search_term:
            return queryset, False
        search = Search(search_term)
        found = [entry.pk for entry in queryset if search.finds(entry.name, entry.summary, *entry.former_names)]
        return queryset.filter(pk__in=found), False

    def get_fields(
        self, request: HttpRequest, obj: EntryT | None = None
    ) -> list[str | list[str] | tuple[str, ...] | tuple[()]]:
        """The entry's own figures come straight after its name."""
        others = [field for field in super().get_fields(request, obj) if field not in LAST_FIELDS]
        return [*others, *LAST_FIELDS]

    def count_uses(self, entry: EntryT) -> int:
        return units_using(group_of(self.section), entry.key)

    @admin.display(description=gettext_lazy("units using it"))
    def used_by(self, entry: EntryT) -> str:
        uses = self.count_uses(entry)
        return str(figure(uses)) if uses < MOST_COUNTED else f"{figure(MOST_COUNTED)}+"

    @admin.display(description=gettext_lazy("on offer"), boolean=True, ordering="retired")
    def on_offer(self, entry: EntryT) -> bool:
        return not entry.retired

    @admin.action(description=gettext_lazy("Retire: take out of the menus"), permissions=["change"])
    def retire(self, request: HttpRequest, queryset: QuerySet[EntryT]) -> None:
        retired = queryset.update(retired=True)
        mark_changed()  # an update sends no signal
        done = ngettext(
            "Retired %(count)s. Armies that have them keep them.",
            "Retired %(count)s. Armies that have them keep them.",
            retired,
        )
        self.message_user(request, done % {"count": str(figure(retired))})

    @admin.action(description=gettext_lazy("Bring back into the menus"), permissions=["change"])
    def bring_back(self, request: HttpRequest, queryset: QuerySet[EntryT]) -> None:
        brought_back = queryset.update(retired=False)
        mark_changed()
        done = ngettext("Brought back %(count)s.", "Brought back %(count)s.", brought_back)
        self.message_user(request, done % {"count": str(figure(brought_back))})
