from django.urls import include, path

from game import admin
from game.views import errors

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("game.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
