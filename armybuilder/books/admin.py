"""The starter books, which are edited in the builder as any book is, and the books that are offered to the library."""

from datetime import datetime

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armybuilder.armies.services import put_in_bin, restore
from armybuilder.books.forms import BookChoiceForm
from armybuilder.books.services import make_starter_book
from armybuilder.core.access import existing_owner
from armybuilder.editions import publishing
from armybuilder.editions.shelf import shelf_of
from armybuilder.games.registry import BOOK_GAMES, GAMES
from armybuilder.models import Edition, PublishedBook, StarterList
from rules.admin.labels import name_model
from rules.engine.numbers import read_number

name_model(StarterList, gettext_lazy("starter book"), gettext_lazy("starter books"))
name_model(PublishedBook, gettext_lazy("library book"), gettext_lazy("library books"))


@admin.register(StarterList)
class StarterListAdmin(admin.ModelAdmin[StarterList]):
    list_display = ["__str__", "on_offer", "last_updated"]
    actions = ["retire", "bring_back"]
    ordering = ["starter"]  # by id, SQLite would read every army

    def get_queryset(self, request: HttpRequest) -> QuerySet[StarterList]:
        return super().get_queryset(request).filter(starter__gt="")

    def has_delete_permission(self, request: HttpRequest, obj: StarterList | None = None) -> bool:
        return False  # one that Muster ships would only come back

    @admin.display(description=gettext_lazy("on offer"), boolean=True)
    def on_offer(self, starter: StarterList) -> bool:
        return not starter.binned

    @admin.display(description=gettext_lazy("updated"), ordering="updated")
    def last_updated(self, starter: StarterList) -> datetime:
        return starter.updated

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: object = None
    ) -> HttpResponse:
        """Leads to the builder, or for an admin who can only view them to the book's own page."""
        starter = self.get_object(request, object_id)
        if starter is None:
            raise Http404
        if self.has_change_permission(request):
            return redirect(starter)
        return redirect("sharing:roster", starter.starter)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: object = None) -> HttpResponse:
        """Publishes a copy of one of the admin's own books."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        shelf = shelf_of(existing_owner(request), *(game.key for game in BOOK_GAMES))
        chosen = shelf.find(BookChoiceForm(request.POST).validated().cleaned_data["list"])
        if chosen and chosen.is_own:
            make_starter_book(chosen.rows)
            self.message_user(request, _("A copy of it is now a starter book."))
            return redirect("admin:armybuilder_starterlist_changelist")
        context = {**self.admin_site.each_context(request), "title": _("Add a starter book"), "books": shelf.own}
        return render(request, "admin/add_starter_list.html", context)

    @admin.action(description=gettext_lazy("Retire: stop offering to players"), permissions=["change"])
    def retire(self, request: HttpRequest, queryset: QuerySet[StarterList]) -> None:
        for starter in queryset:
            put_in_bin(starter)
        self.message_user(request, _("Retired. Armies keep the units that they took from it."))

    @admin.action(description=gettext_lazy("Offer to players again"), permissions=["change"])
    def bring_back(self, request: HttpRequest, queryset: QuerySet[StarterList]) -> None:
        for starter in queryset:
            restore(starter)
        self.message_user(request, _("On offer again."))


@admin.register(PublishedBook)
class LibraryAdmin(admin.ModelAdmin[PublishedBook]):
    list_display = ["name", "game_title", "offer", "listed_edition", "newest_edition"]
    list_display_links = None
    list_filter = ["offer"]
    actions = ["approve", "decline"]
    ordering = ["-offer", "key"]  # those that wait come first

    def get_queryset(self, request: HttpRequest) -> QuerySet[PublishedBook]:
        newest = Edition.objects.filter(book=OuterRef("pk"), number=OuterRef("latest"))
        offered = PublishedBook.objects.filter(offer__gt="", is_starter=False, draft__isnull=False)
        return offered.defer("words").annotate(
            settings=Subquery(newest.values("rows__document")), token=Subquery(newest.values("rows__share_token"))
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: PublishedBook | None = None) -> bool:
        return False

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: object = None
    ) -> HttpResponse:
        """A book is its author's to change."""
        return redirect("admin:armybuilder_publishedbook_changelist")

    @admin.display(description=gettext_lazy("name"))
    def name(self, book: PublishedBook) -> str:
        return str(vars(book)["settings"].get("name") or _("Unnamed book"))

    @admin.display(description=gettext_lazy("game"))
    def game_title(self, book: PublishedBook) -> str:
        return GAMES[book.game].title

    @admin.display(description=gettext_lazy("listed"), ordering="listed")
    def listed_edition(self, book: PublishedBook) -> int | None:
        return book.listed

    @admin.display(description=gettext_lazy("newest edition"))
    def newest_edition(self, book: PublishedBook) -> str:
        address = reverse("sharing:roster", args=[vars(book)["token"]])
        seen = format_html('<input type="hidden" name="seen-{}" value="{}">', book.pk, book.latest)
        label = _("Read edition %(number)s") % {"number": book.latest}
        return format_html('<a href="{}">{}</a>{}', address, label, seen)

    @admin.action(description=gettext_lazy("Approve: list the edition shown"), permissions=["change"])
    def approve(self, request: HttpRequest, queryset: QuerySet[PublishedBook]) -> None:
        for book in queryset:
            seen = read_number(request.POST.get(f"seen-{book.pk}", ""))  # its author may have published since
            publishing.approve(book, seen if isinstance(seen, int) and 0 < seen <= book.latest else None)
        self.message_user(request, _("Listed in the library."))

    @admin.action(description=gettext_lazy("Decline, or take out of the library"), permissions=["change"])
    def decline(self, request: HttpRequest, queryset: QuerySet[PublishedBook]) -> None:
        for book in queryset:
            publishing.take_from_library(book, PublishedBook.Offer.DECLINED)
        self.message_user(request, _("Not listed. Whoever follows it still can."))
