"""A leader's tools. Those who hold the model permissions see every clan in them."""

from . import clan, history, invitations, members, requests

__all__ = ["clan", "history", "invitations", "members", "requests"]
