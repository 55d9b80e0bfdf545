"""Starter lists in the admin. Their troop types are edited in the designer, as any list's are."""

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armybuilder.armies.services import put_in_bin, restore
from armybuilder.books.forms import ListChoiceForm
from armybuilder.books.services import publish_list
from armybuilder.books.shelf import find_list, lists_among
from armybuilder.core.access import own_armies
from armybuilder.models import StarterList


@admin.register(StarterList)
class StarterListAdmin(admin.ModelAdmin[StarterList]):
    list_display = ["__str__", "on_offer", "updated"]
    actions = ["retire", "bring_back"]
    ordering = ["starter"]  # by id, SQLite would read every army

    def get_queryset(self, request: HttpRequest) -> QuerySet[StarterList]:
        return super().get_queryset(request).filter(starter__gt="")

    def has_delete_permission(self, request: HttpRequest, obj: StarterList | None = None) -> bool:
        return False  # one that Muster ships would only come back

    @admin.display(boolean=True)
    def on_offer(self, starter: StarterList) -> bool:
        return not starter.binned

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: object = None
    ) -> HttpResponse:
        """Leads to the builder, or for an admin who can only view lists to the list's own page."""
        starter = self.get_object(request, object_id)
        if starter is None:
            raise Http404
        if self.has_change_permission(request):
            return redirect(starter)
        return redirect("sharing:roster", starter.starter)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: object = None) -> HttpResponse:
        """Publishes a copy of one of the admin's own lists."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        lists = lists_among(own_armies(request))
        chosen = find_list(lists, ListChoiceForm(request.POST).validated().cleaned_data["list"])
        if chosen:
            publish_list(chosen)
            self.message_user(request, "A copy of it is now a starter list.")
            return redirect("admin:armybuilder_starterlist_changelist")
        context = {**self.admin_site.each_context(request), "title": "Add a starter list", "lists": lists}
        return render(request, "admin/add_starter_list.html", context)

    @admin.action(description="Retire: stop offering to players", permissions=["change"])
    def retire(self, request: HttpRequest, queryset: QuerySet[StarterList]) -> None:
        for starter in queryset:
            put_in_bin(starter)
        self.message_user(request, "Retired. Armies keep the units that they took from it.")

    @admin.action(description="Offer to players again", permissions=["change"])
    def bring_back(self, request: HttpRequest, queryset: QuerySet[StarterList]) -> None:
        for starter in queryset:
            restore(starter)
        self.message_user(request, "On offer again.")
