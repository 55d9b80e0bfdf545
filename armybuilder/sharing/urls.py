from django.urls import path

from armybuilder.sharing.views import links, rosters

app_name = "sharing"

urlpatterns = [
    path("armies/<slug:slug>/share/", links.share_page, name="share"),
    path("armies/<slug:slug>/share/link/", links.set_share_link, name="set-share-link"),
    path("armies/<slug:slug>/share/edit-link/", links.reset_edit_link, name="reset-edit-link"),
    path("armies/<slug:slug>/freeze/", links.freeze, name="freeze"),
    path("armies/<slug:slug>/print/", rosters.print_own, name="print"),
    # An edit link
    path("e/<slug:edit_token>/", links.open_edit_link, name="edit-link"),
    # A read-only link
    path("r/<slug:token>/", rosters.shared_page, name="roster"),
    path("r/<slug:token>/copy/", rosters.copy_shared, name="copy-shared"),
    path("r/<slug:token>/print/", rosters.print_shared, name="print-shared"),
    # A frozen link
    path("f/<slug:frozen_token>/", rosters.frozen_page, name="frozen"),
    path("f/<slug:frozen_token>/print/", rosters.print_frozen, name="print-frozen"),
]
