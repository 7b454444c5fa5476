from .page_urls import urlpatterns

__all__ = ["urlpatterns"]
