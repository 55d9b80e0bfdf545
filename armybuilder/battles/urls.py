from django.urls import path

from armybuilder.battles import views

app_name = "battles"

urlpatterns = [
    path("armies/<slug:slug>/play/", views.new_battle, name="new"),
    path("battles/<slug:battle_slug>/", views.battle_page, name="battle"),
    path("battles/<slug:battle_slug>/tap/", views.tap, name="tap"),
    path("battles/<slug:battle_slug>/delete/", views.delete_battle, name="delete"),
    path("b/<slug:battle_token>/", views.result_page, name="result"),
]
