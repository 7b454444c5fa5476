from django.urls import path

from . import entering, organising, showing

# A guest may open the routes whose names begin with "match-", so each of those checks its caller.
urlpatterns = [
    path("matches", organising.my_matches, name="matches"),
    path("matches/new", organising.new_match, name="new-match"),
    path("matches/<slug:slug>", showing.match_page, name="match-page"),
    path("matches/<slug:slug>/sheet", organising.sheet, name="match-sheet"),
    path("join/<slug:code>", entering.join, name="match-join"),
]
