"""What the pages of Legions of Battle's entries share: copying, guarded deletion and a price that follows the form."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import escape, format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from rules.admin.base import EntryAdmin, EntryT
from rules.admin.legions.forms import CopyForm, EntryForm
from rules.catalogue import current_catalogue
from rules.engine.messages import figure
from rules.usage import MOST_COUNTED

LAST_COLUMNS = ("origin", "used_by", "on_offer", "copy")


class LegionsAdmin(EntryAdmin[EntryT]):
    form: type[ModelForm[EntryT]] = EntryForm
    change_form_template = "admin/entry_form.html"
    lists_starting_points = True  # whether its "add" page lists the entries to start from

    @admin.display(description=gettext_lazy("origin"), ordering="custom")
    def origin(self, entry: EntryT) -> str:
        if entry.custom:
            return _("Custom")
        frozen = getattr(current_catalogue(), self.section)[entry.key]
        if frozen.edited:
            return _("Book, p.\N{NO-BREAK SPACE}%(page)s, changed") % {"page": entry.page}
        return _("Book, p.\N{NO-BREAK SPACE}%(page)s") % {"page": entry.page}

    # Starting from a copy

    @admin.display(description=gettext_lazy("start from"))
    def copy(self, entry: EntryT) -> str:
        address = reverse(f"admin:rules_{self.opts.model_name}_add", query={"copy": entry.key})
        spoken = _("Copy %(entry)s") % {"entry": entry.name}
        return format_html('<a href="{}" aria-label="{}">{}</a>', address, spoken, _("Copy"))

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        form = CopyForm(request.GET)
        if not form.is_valid():
            return {}
        original = self.get_queryset(request).filter(key=form.cleaned_data["copy"]).first()
        if original is None:
            return {}
        name = _("%(name)s (copy)") % {"name": original.name}
        return {**original.row(), "name": name, "retired": False}

    def render_change_form(
        self,
        request: HttpRequest,
        context: dict[str, object],
        add: bool = False,
        change: bool = False,
        form_url: str = "",
        obj: EntryT | None = None,
    ) -> HttpResponse:
        if obj is not None:
            context |= {"uses": self.count_uses(obj), "most_counted": MOST_COUNTED}
        elif self.lists_starting_points:
            context["starting_points"] = self.get_queryset(request)
        return super().render_change_form(request, context, add=add, change=change, form_url=form_url, obj=obj)

    # Deleting

    def get_deleted_objects(
        self, objs: Sequence[EntryT] | QuerySet[EntryT], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Django deletes nothing while anything is listed as protected."""
        deleted, totals, permissions_needed, protected = super().get_deleted_objects(objs, request)
        for entry in objs:
            if not entry.custom:
                protected.append(_("%(entry)s is in the book. Retire it instead.") % {"entry": entry.name})
            elif users := self.users_of(entry):
                refusal = _("%(entry)s is used by %(users)s. Retire it instead.")
                protected.append(refusal % {"entry": entry.name, "users": ", ".join(users)})
        return deleted, totals, permissions_needed, protected

    def users_of(self, entry: EntryT) -> list[str]:
        """In words, whatever would break if the entry were deleted."""
        uses = self.count_uses(entry)
        if not uses:
            return []
        return [ngettext("%(count)s unit", "%(count)s units", uses) % {"count": str(figure(uses))}]


class PricedAdmin(LegionsAdmin[EntryT]):
    """For an entry whose form shows its price, and updates it as the figures are typed."""

    readonly_fields = ["price"]

    class Media:
        js = ["django_htmx/htmx-2.min.js"]

    def describe_price(self, entry: EntryT) -> str:
        """The entry may be unsaved."""
        raise NotImplementedError

    @admin.display(description=gettext_lazy("price"))
    def price(self, entry: EntryT) -> str:
        return format_html(
            '<output id="price" hx-post="{address}" hx-trigger="load, input from:closest form delay:150ms" '
            'hx-sync="this:replace">{price}</output>',
            address=reverse(f"admin:rules_{self.opts.model_name}_price"),
            price=self.describe_price(entry) if entry.pk else "",
        )

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.price_view)
        return [path("price/", view, name=f"rules_{self.opts.model_name}_price"), *super().get_urls()]

    def price_view(self, request: HttpRequest) -> HttpResponse:
        """The price of the form as it stands, or its first fault. Nothing is saved."""
        if not (self.has_view_permission(request) or self.has_add_permission(request)):
            raise PermissionDenied
        form = self.get_form(request)(request.POST)
        faulty_fields = [field for field in form.errors if field != "name"]  # a price needs no name
        if not faulty_fields:
            answer = self.describe_price(form.instance)
        elif form.data.get(faulty_fields[0]):
            answer = str(form.errors[faulty_fields[0]][0])
        else:
            answer = _("Fill in the figures to see the price.")
        return HttpResponse(escape(answer))
