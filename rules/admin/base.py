"""What the admin pages of every game's entries share: counting an entry's uses, and retiring it."""

from typing import TypeVar

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from rules.catalogue import mark_changed
from rules.models import SECTION_OF, Entry, group_of
from rules.usage import MOST_COUNTED, units_using

EntryT = TypeVar("EntryT", bound=Entry)

LAST_FIELDS = ("summary", "retired")


class OriginFilter(admin.SimpleListFilter):
    title = "origin"
    parameter_name = "origin"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("book", "Book"), ("custom", "Custom")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Entry]) -> QuerySet[Entry]:
        if not self.value():
            return queryset
        return queryset.filter(custom=self.value() == "custom")


class EntryAdmin(admin.ModelAdmin[EntryT]):
    search_fields = ["name", "summary"]
    list_filter = [OriginFilter, "retired"]
    actions = ["retire", "bring_back"]

    @property
    def section(self) -> str:
        return SECTION_OF[self.model]

    def get_fields(
        self, request: HttpRequest, obj: EntryT | None = None
    ) -> list[str | list[str] | tuple[str, ...] | tuple[()]]:
        """The entry's own figures come straight after its name."""
        others = [field for field in super().get_fields(request, obj) if field not in LAST_FIELDS]
        return [*others, *LAST_FIELDS]

    def count_uses(self, entry: EntryT) -> int:
        return units_using(group_of(self.section), entry.key)

    @admin.display(description="units using it")
    def used_by(self, entry: EntryT) -> str:
        uses = self.count_uses(entry)
        return f"{uses:,}" if uses < MOST_COUNTED else f"{MOST_COUNTED:,}+"

    @admin.display(boolean=True, ordering="retired")
    def on_offer(self, entry: EntryT) -> bool:
        return not entry.retired

    @admin.action(description="Retire: take out of the menus", permissions=["change"])
    def retire(self, request: HttpRequest, queryset: QuerySet[EntryT]) -> None:
        retired = queryset.update(retired=True)
        mark_changed()  # an update sends no signal
        self.message_user(request, f"Retired {retired}. Armies that have them keep them.")

    @admin.action(description="Bring back into the menus", permissions=["change"])
    def bring_back(self, request: HttpRequest, queryset: QuerySet[EntryT]) -> None:
        brought_back = queryset.update(retired=False)
        mark_changed()
        self.message_user(request, f"Brought back {brought_back}.")
