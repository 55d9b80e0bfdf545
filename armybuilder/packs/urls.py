from django.urls import path

from armybuilder.packs.views import using, writing

app_name = "packs"

urlpatterns = [
    path("packs/", writing.index, name="index"),
    path("packs/new/", writing.new_pack, name="new"),
    path("packs/<slug:pack_slug>/", writing.edit_pack, name="edit"),
    path("packs/<slug:pack_slug>/delete/", writing.delete_pack, name="delete"),
    path("p/<slug:pack_token>/", using.pack_page, name="pack"),
    path("p/<slug:pack_token>/start/", using.start_army, name="start-army"),
    path("p/<slug:pack_token>/use/", using.use_for_army, name="use"),
    path("armies/<slug:slug>/pack/", using.army_pack, name="for-army"),
]
