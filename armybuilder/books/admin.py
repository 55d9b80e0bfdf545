"""Starter lists in the admin. Their troop types are edited in the designer, as any list's are."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armybuilder.armies.services import put_in_bin, restore
from armybuilder.books.services import publish_list
from armybuilder.books.shelf import own_lists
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

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (starter := self.get_object(request, object_id)):
            raise Http404
        return redirect(starter) if self.has_change_permission(request) else redirect("sharing:roster", starter.starter)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        lists = own_lists(request)
        if chosen := next((found for found in lists if found.slug == request.POST.get("list")), None):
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
