from django.urls import path

from armybuilder.builder import views

app_name = "builder"

urlpatterns = [
    path("armies/<slug:slug>/", views.army_page, name="army"),
    path("armies/<slug:slug>/save/", views.save_settings, name="save-army"),
    path("armies/<slug:slug>/undo/", views.undo_step, name="undo"),
    path("armies/<slug:slug>/redo/", views.redo_step, name="redo"),
    path("armies/<slug:slug>/accept-rules/", views.accept_rules, name="accept-rules"),
    path("armies/<slug:slug>/units/new/", views.add_unit, name="add-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/", views.unit_page, name="unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/save/", views.save_unit, name="save-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/duplicate/", views.duplicate_unit, name="duplicate-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/move/", views.move_unit, name="move-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/remove/", views.remove_unit, name="remove-unit"),
]
