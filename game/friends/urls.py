from django.urls import path

from . import views

urlpatterns = [
    path("friends/", views.new_table, name="new_table"),
    path("join/<slug:invite>/", views.join, name="join"),
    path("join/<slug:invite>/qr.svg", views.qr_code, name="qr_code"),
]
