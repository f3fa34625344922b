from django.urls import path

from . import devices, views

urlpatterns = [
    path("friends/", views.new_table, name="new_table"),
    path("join/<slug:invite>/", views.join, name="join"),
    path("join/<slug:invite>/qr.svg", views.qr_code, name="qr_code"),
    path("join/<slug:invite>/ask/", views.ask, name="ask"),
    path("join/<slug:invite>/asked/", views.asked, name="asked"),
    path("games/<uuid:game_id>/device/", devices.offer, name="device"),
    path("seat/<str:token>/", devices.take, name="take_seat"),
]
