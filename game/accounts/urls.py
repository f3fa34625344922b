from django.contrib.auth.views import LogoutView
from django.urls import include, path

from . import views

routes = [
    path("", views.account, name="account"),
    path("signup/", views.SignUp.as_view(), name="signup"),
    path("login/", views.SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password_change/", views.ChangePassword.as_view(), name="password_change"),
    path("password_reset/", views.AskForReset.as_view(), name="password_reset"),
    path("reset/<uidb64>/<token>/", views.SetNewPassword.as_view(), name="password_reset_confirm"),
    path("email/", views.change_email, name="change_email"),
    path("export/", views.export, name="export"),
    path("delete/", views.delete, name="delete_account"),
]

urlpatterns = [path("accounts/", include(routes))]
