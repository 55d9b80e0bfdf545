from django.urls import path

from armybuilder.figures import views

app_name = "figures"

urlpatterns = [
    path("figures/", views.index, name="index"),
    path("figures/<slug:shelved_slug>/", views.book_page, name="book"),
    path("figures/<slug:shelved_slug>/largest/", views.largest, name="largest"),
    path("armies/<slug:slug>/figures/", views.army_page, name="army"),
]
