"""A browser that is too old is told so."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("known", "unknown"), [("width >=", "wodth >="), ("color-mix(", "color-max("), (":has(", ":had(")]
)
def test_a_browser_that_lacks_a_feature_gets_a_sentence_over_the_map(new_page, known, unknown):
    page = new_page(service_workers="block")
    sentence = page.get_by_text("This browser is too old")
    page.goto("/play/hexes")
    expect(page.locator("#link")).to_have_attribute("data-state", "open")
    expect(sentence).to_be_hidden()

    def misspell(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace(known, unknown))

    page.route("**/base*.css", misspell)
    page.route("**/*.js", lambda route: route.abort())
    page.reload()
    sentence.click()  # Which needs it to be in sight, and under nothing.
