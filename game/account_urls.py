from django.contrib.auth.views import LogoutView
from django.urls import include, path

from game.views import accounts, stats

account_routes = [
    path("", accounts.account, name="account"),
    path("signup/", accounts.SignUp.as_view(), name="signup"),
    path("login/", accounts.SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password_change/", accounts.ChangePassword.as_view(), name="password_change"),
    path("password_reset/", accounts.AskForReset.as_view(), name="password_reset"),
    path(
        "reset/<uidb64>/<token>/", accounts.SetNewPassword.as_view(), name="password_reset_confirm"
    ),
    path("email/", accounts.change_email, name="change_email"),
    path("export/", accounts.export, name="export"),
    path("delete/", accounts.delete, name="delete_account"),
]

urlpatterns = [
    path("accounts/", include(account_routes)),
    path("stats/", stats.stats, name="stats"),
]
