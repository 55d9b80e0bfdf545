from django.contrib import admin
from django.urls import include, path

admin.site.site_header = admin.site.site_title = "Muster admin"
admin.site.index_title = "The catalogue and its users"

urlpatterns = [path("admin/", admin.site.urls), path("", include("armybuilder.urls"))]

handler400 = "armybuilder.views.errors.bad_request"
handler403 = "armybuilder.views.errors.forbidden"
handler404 = "armybuilder.views.errors.not_found"
handler500 = "armybuilder.views.errors.server_error"
