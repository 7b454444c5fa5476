"""The admin site itself, which every app's admin pages are part of."""
