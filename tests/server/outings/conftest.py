from tests.server.fairplay.conftest import later

__all__ = ["later"]
