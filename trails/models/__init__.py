from .fixes import StoredFix, Tally, Walker

__all__ = ["StoredFix", "Tally", "Walker"]
