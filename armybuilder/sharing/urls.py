from django.urls import path

from armybuilder.sharing.views import holders, links, rosters

app_name = "sharing"

urlpatterns = [
    path("armies/<slug:slug>/share/", links.share_page, name="share"),
    path("armies/<slug:slug>/share/link/", links.replace_share_link, name="replace-share-link"),
    path("armies/<slug:slug>/share/link/off/", links.turn_off_share_link, name="turn-off-share-link"),
    path("armies/<slug:slug>/share/edit-link/", holders.reset_edit_link, name="reset-edit-link"),
    path("armies/<slug:slug>/share/recovery-link/", holders.make_recovery_link, name="make-recovery-link"),
    path("armies/<slug:slug>/leave/", holders.leave, name="leave"),
    path("armies/<slug:slug>/take-over/", holders.take_over, name="take-over"),
    path("frozen/", links.frozen_list, name="frozen-list"),
    path("armies/<slug:slug>/freeze/", links.freeze, name="freeze"),
    path("armies/<slug:slug>/print/", rosters.print_own, name="print"),
    # An edit link
    path("e/<slug:edit_token>/", holders.open_edit_link, name="edit-link"),
    # A recovery link
    path("k/<slug:recovery_token>/", holders.open_recovery_link, name="recovery-link"),
    # A read-only link
    path("r/<slug:token>/", rosters.shared_page, name="roster"),
    path("r/<slug:token>/copy/", rosters.copy_shared, name="copy-shared"),
    path("r/<slug:token>/print/", rosters.print_shared, name="print-shared"),
    # A frozen link
    path("f/<slug:frozen_token>/", rosters.frozen_page, name="frozen"),
    path("f/<slug:frozen_token>/print/", rosters.print_frozen, name="print-frozen"),
]
