from django.urls import path

from armybuilder.books import views

app_name = "books"

urlpatterns = [
    path("lists/", views.lists_page, name="index"),
    path("r/<slug:token>/build/", views.build_from_list, name="build"),
    path("armies/<slug:slug>/add/<slug:category>/", views.pick_troop_type, name="pick"),
    path("armies/<slug:slug>/units/from-list/", views.add_from_list, name="add-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/to-list/", views.save_to_list, name="save-unit"),
    path("armies/<slug:slug>/finish/", views.finish_army, name="finish"),
]
