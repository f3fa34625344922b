from django.contrib.auth import views as auth
from django.urls import path

urlpatterns = [
    path("accounts/login/", auth.LoginView.as_view(), name="login"),
    path("accounts/", auth.LoginView.as_view(), name="account"),
    path("stats/", auth.LoginView.as_view(), name="stats"),
]
