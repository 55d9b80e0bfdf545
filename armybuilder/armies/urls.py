from django.urls import path

from armybuilder.armies import views

app_name = "armies"

urlpatterns = [
    path("", views.home, name="home"),
    path("armies/new/", views.new_army, name="new"),
    path("armies/new-with-unit/", views.new_army_with_unit, name="new-with-unit"),
    path("samples/<slug:sample>/", views.copy_sample, name="copy-sample"),
    path("armies/<slug:slug>/duplicate/", views.duplicate_army, name="duplicate"),
    path("bin/", views.bin_page, name="bin"),
    path("armies/<slug:slug>/delete/", views.delete_army, name="delete"),
    path("armies/<slug:slug>/restore/", views.restore_army, name="restore"),
    path("armies/<slug:slug>/delete-for-good/", views.delete_for_good, name="delete-for-good"),
]
