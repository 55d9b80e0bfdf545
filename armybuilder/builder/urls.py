from django.urls import path

from armybuilder.builder import views

app_name = "builder"

urlpatterns = [
    path("armies/<slug:slug>/", views.army_page, name="army"),
    path("armies/<slug:slug>/set/", views.set_setting, name="set-setting"),
    path("armies/<slug:slug>/undo/", views.undo_step, name="undo"),
    path("armies/<slug:slug>/redo/", views.redo_step, name="redo"),
    path("armies/<slug:slug>/accept-rules/", views.accept_rules, name="accept-rules"),
    path("armies/<slug:slug>/units/new/", views.add_unit, name="add-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/", views.unit_page, name="unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/set/", views.set_field, name="set-field"),
    path("armies/<slug:slug>/units/<int:unit_id>/add-row/", views.add_row, name="add-row"),
    path("armies/<slug:slug>/units/<int:unit_id>/remove-row/", views.remove_row, name="remove-row"),
    path("armies/<slug:slug>/units/<int:unit_id>/duplicate/", views.duplicate_unit, name="duplicate-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/move/", views.move_unit, name="move-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/remove/", views.remove_unit, name="remove-unit"),
    # Where the pages of format 1 saved. One that was left open is told to reload.
    path("armies/<slug:slug>/save/", views.old_save, name="old-save-army"),
    path("armies/<slug:slug>/units/<int:unit_id>/save/", views.old_save, name="old-save-unit"),
]
