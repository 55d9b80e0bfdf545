"""What the admin pages of every kind of entry share: use counts, copying, retiring and guarded deletion."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from rules.admin.forms import EntryForm, group_of, trait_holders
from rules.catalogue import current_catalogue, mark_changed
from rules.engine.text import counted
from rules.models import SECTION_OF, Entry
from rules.usage import shown, units_using


class OriginFilter(admin.SimpleListFilter):
    title = parameter_name = "origin"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("book", "Book"), ("custom", "Custom")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Entry]) -> QuerySet[Entry]:
        return queryset.filter(custom=self.value() == "custom") if self.value() else queryset


class RetiringAdmin(admin.ModelAdmin[Entry]):
    search_fields = ["name", "summary"]
    actions = ["retire", "bring_back"]
    columns: list[str] = []
    filters: list[str] = []

    @property
    def section(self) -> str:
        return SECTION_OF[self.model]

    def uses(self, entry: Entry) -> int:
        return units_using(group_of(self.section), entry.key)

    @admin.display(description="units using it")
    def used_by(self, entry: Entry) -> str:
        return shown(self.uses(entry))

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [OriginFilter, *self.filters, "retired"]

    def get_fields(self, request: HttpRequest, obj: Entry | None = None) -> list[Any]:
        last = ["summary", "retired"]
        return [field for field in super().get_fields(request, obj) if field not in last] + last

    @admin.display(boolean=True, ordering="retired")
    def on_offer(self, entry: Entry) -> bool:
        return not entry.retired

    @admin.action(description="Retire: take out of the menus", permissions=["change"])
    def retire(self, request: HttpRequest, queryset: QuerySet[Entry]) -> None:
        self.message_user(request, f"Retired {queryset.update(retired=True)}. Armies that have them keep them.")
        mark_changed()

    @admin.action(description="Bring back into the menus", permissions=["change"])
    def bring_back(self, request: HttpRequest, queryset: QuerySet[Entry]) -> None:
        self.message_user(request, f"Brought back {queryset.update(retired=False)}.")
        mark_changed()


class EntryAdmin(RetiringAdmin):
    """For Legions of Battle."""

    form = EntryForm
    change_form_template = "admin/entry_form.html"

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        frozen = getattr(current_catalogue(), self.section)

        @admin.display(description="origin", ordering="custom")
        def origin(entry: Entry) -> str:
            if entry.custom:
                return "Custom"
            return f"Book, p.\u00a0{entry.page}" + (", changed" if frozen[entry.key].edited else "")

        return ["name", *self.columns, origin, "used_by", "on_offer", "copy"]

    @admin.display(description="start from")
    def copy(self, entry: Entry) -> str:
        add = reverse(f"admin:rules_{self.opts.model_name}_add")
        return format_html('<a href="{}?copy={}" aria-label="Copy {}">Copy</a>', add, entry.key, entry.name)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        original = self.get_queryset(request).filter(key=request.GET.get("copy", "").replace("\0", "")).first()
        return {**original.row(), "name": f"{original.name} (copy)", "retired": False} if original else {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        entry = context.get("original")
        context["starting_points"] = [] if entry or self.section == "spells" else self.get_queryset(request)
        context["in_use"] = self.uses(entry) if entry else 0
        return super().render_change_form(request, context, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        deleted, totals, permissions, protected = super().get_deleted_objects(objs, request)
        return deleted, totals, permissions, [*protected, *self._reasons_to_keep(objs)]

    def _reasons_to_keep(self, entries: Iterable[Entry]) -> Iterable[str]:
        catalogue = current_catalogue()
        for entry in entries:
            holders = [counted(uses, "unit")] if (uses := self.uses(entry)) and self.section != "spells" else []
            if self.section == "traits":
                holders += trait_holders(catalogue, {grade.key for grade in catalogue.traits[entry.key].grades})
            if self.section == "races":
                holders += [item.name for item in catalogue.items.values() if item.against_race == entry.key]
            if not entry.custom:
                yield f"{entry.name} is in the book. Retire it instead."
            elif holders:
                yield f"{entry.name} is used by {', '.join(holders)}. Retire it instead."
