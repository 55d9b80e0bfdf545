from django.urls import path

from armybuilder.builder.views import army, units

app_name = "builder"

urlpatterns = [
    path("armies/<slug:slug>/", army.army_page, name="army"),
    path("armies/<slug:slug>/save/", army.save_settings, name="save-army"),
    path("armies/<slug:slug>/undo/", army.undo_or_redo, {"undo": True}, name="undo"),
    path("armies/<slug:slug>/redo/", army.undo_or_redo, {"undo": False}, name="redo"),
    path("armies/<slug:slug>/accept-rules/", army.accept_rules, name="accept-rules"),
    path("armies/<slug:slug>/units/new/", units.add_unit, name="add-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/", units.unit_page, name="unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/save/", units.save_unit, name="save-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/duplicate/", units.duplicate_unit, name="duplicate-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/move/", units.move_unit, name="move-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/remove/", units.remove_unit, name="remove-unit"),
]
