from allauth.account import views as allauth
from django.urls import include, path, re_path

from . import api, views

# The part of django-allauth in use. Addresses are not verified, so its pages for them are left out.
entrance = [
    path("signup/", allauth.signup, name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", views.reset_password, name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [
    path("accounts/", include(entrance)),
    path("account", views.account, name="account"),
    path("account/units", views.units, name="account-units"),
    path("account/email", views.email, name="account_email"),
    path("account/tokens/<int:token_id>/revoke", views.revoke_token, name="revoke_token"),
    path("api/v1/players", api.Players.as_view(), name="api-players"),
    path("api/v1/tokens", api.Tokens.as_view(), name="api-tokens"),
    path("api/v1/tokens/current", api.CurrentToken.as_view(), name="api-current-token"),
]
