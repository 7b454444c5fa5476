from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "players.admin_site.site.Site"
