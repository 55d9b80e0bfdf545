from django.urls import path

from armybuilder.books.views import editions, finishing, shelves, units

app_name = "books"

urlpatterns = [
    path("lists/", shelves.index, name="index"),
    path("r/<slug:token>/build/", shelves.build, name="build"),
    path("r/<slug:token>/follow/", shelves.follow, name="follow"),
    path("r/<slug:token>/stop-following/", shelves.stop_following, name="stop-following"),
    # Of a book
    path("armies/<slug:slug>/editions/", editions.editions, name="editions"),
    path("armies/<slug:slug>/editions/offer/", editions.offer, name="offer"),
    path("armies/<slug:slug>/editions/withdraw/", editions.withdraw, name="withdraw"),
    # Of an army
    path("armies/<slug:slug>/update/<slug:book_slug>/", editions.update, name="update"),
    path("armies/<slug:slug>/add/<slug:category>/", units.pick_troop_type, name="pick"),
    path("armies/<slug:slug>/units/from-list/", units.add_from_book, name="add-unit"),
    path("armies/<slug:slug>/units/<int:unit_id>/to-list/", units.save_to_book, name="save-unit"),
    path("armies/<slug:slug>/finish/", finishing.finish_army, name="finish"),
]
