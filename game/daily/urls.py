from django.urls import path

from . import views

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("daily/again/", views.again, name="daily_again"),
]
