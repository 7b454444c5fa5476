from django.urls import path

from .api import me

urlpatterns = [path("api/v1/me", me.Me.as_view(), name="api-me")]
