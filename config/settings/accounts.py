"""Accounts and mail."""

import os

import dj_email_url
from django.core.exceptions import ImproperlyConfigured

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["players.backends.PasswordBackend", "clans.backends.LeaderBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_HASHERS = ["players.hashers.Argon2Hasher"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
ACCOUNT_SIGNUP_REDIRECT_URL = "play-outside"
SESSION_COOKIE_AGE = 90 * 86400

_signup = os.environ.get("JINTORI_SIGNUP") or "open"
if _signup not in ("open", "closed"):
    raise ImproperlyConfigured(f"JINTORI_SIGNUP is {_signup!r}. Set it to 'open' or 'closed'.")
SIGNUP_OPEN = _signup == "open"

# Who may make matches.
MATCHES = os.environ.get("JINTORI_MATCHES") or "all"
if MATCHES not in ("all", "staff", "off"):
    raise ImproperlyConfigured(f"JINTORI_MATCHES is {MATCHES!r}. Set it to 'all', 'staff' or 'off'.")

# Clans may not import the land, so they are told whom to ask.

ACCOUNT_ADAPTER = "players.adapter.AccountAdapter"
ACCOUNT_FORMS = {"signup": "players.forms.SignupForm"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Jintori] "
# Children share a parent's address, and refusing a second use would tell anyone who plays here.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_RATE_LIMITS = {
    # Pages, admin and API share one allowance for these three: see config/lib/rates.py.
    "signup": None,
    "login": None,
    "login_failed": None,
    "reset_password": "120/m/ip,5/h/key",
    "reset_password_from_key": "120/m/ip",
}

MAIL_ENABLED = bool(os.environ.get("EMAIL_URL"))
# Without a server mail is dropped: the console backend would put reset links in the log.
_mail = dj_email_url.parse(os.environ.get("EMAIL_URL") or "dummy://")
if not _mail.get("EMAIL_BACKEND"):
    raise ImproperlyConfigured("EMAIL_URL should look like submission://user:password@smtp.example.org")
EMAIL_BACKEND = _mail["EMAIL_BACKEND"]
EMAIL_HOST = _mail["EMAIL_HOST"]
EMAIL_PORT = _mail["EMAIL_PORT"] or 25
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"]
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"]
EMAIL_USE_TLS = _mail["EMAIL_USE_TLS"]
EMAIL_USE_SSL = _mail["EMAIL_USE_SSL"]
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("JINTORI_MAIL_FROM", "Jintori <jintori@localhost>")
