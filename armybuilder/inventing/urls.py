from django.urls import path

from armybuilder.inventing import views

app_name = "inventing"

urlpatterns = [
    path("invent/<slug:kind>/", views.invent, name="new"),
    # From a book
    path("armies/<slug:slug>/inventions/", views.index, name="index"),
    path("armies/<slug:slug>/invent/<slug:kind>/", views.invent, name="for-book"),
    path("armies/<slug:slug>/inventions/<str:key>/", views.edit, name="edit"),
    path("armies/<slug:slug>/inventions/<str:key>/remove/", views.remove, name="remove"),
    path("armies/<slug:slug>/inventions/<str:key>/bring-back/", views.bring_back, name="bring-back"),
    # From the designer
    path("armies/<slug:slug>/units/<int:unit_id>/invent/<slug:kind>/", views.invent, name="for-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/inventions/<str:key>/", views.edit, name="edit-for-unit"),
]
