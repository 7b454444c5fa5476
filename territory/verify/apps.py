from django.apps import AppConfig


class VerifyConfig(AppConfig):
    name = "territory.verify"
    # Stored tables carry this label.
    label = "replay"
