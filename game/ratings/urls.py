from django.urls import path

from . import views

urlpatterns = [
    path("leaders/", views.leaders, name="leaders"),
    path("leaders/hide/", views.hide, name="hide"),
    path("players/<str:name>/", views.profile, name="profile"),
]
