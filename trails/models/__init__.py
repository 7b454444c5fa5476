from .fixes import StoredFix, Tally, Walker
from .privacy import Erasure, QuietZone

__all__ = ["Erasure", "QuietZone", "StoredFix", "Tally", "Walker"]
