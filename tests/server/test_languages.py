"""Every sentence of the game is in every catalogue, and reaches the pages."""

import re
from functools import cache
from io import BytesIO

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.utils.translation.template import templatize

from config.launcher.places import ROOT

KEYWORDS = DEFAULT_KEYWORDS | {
    f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")
}
KEYWORDS["gettext_noop"] = None
PLACEHOLDER = re.compile(r"%\(\w+\)")


def found_in(language, text):
    for _, message, _, context in extract(language, BytesIO(text.encode()), KEYWORDS):
        yield message[0] if isinstance(message, tuple) else message, context


@cache
def sentences(domain):
    if domain == "djangojs":
        return {
            one for file in ROOT.glob("static/js/**/*.js") for one in found_in("javascript", file.read_text())
        }
    packages = ("players", "clans", "territory", "trails", "config")
    texts = [file.read_text() for package in packages for file in ROOT.glob(f"{package}/**/*.py")]
    for file in (*ROOT.glob("templates/**/*.html"), *ROOT.glob("templates/**/*.txt")):
        texts.append("\n".join(line.strip() for line in templatize(file.read_text()).splitlines()))
    return {one for text in texts for one in found_in("python", text)}


@pytest.mark.parametrize("language", ["ru", "ja"])
@pytest.mark.parametrize("domain", ["django", "djangojs"])
def test_every_sentence_is_translated_with_its_placeholders(language, domain):
    with (ROOT / f"config/locale/{language}/LC_MESSAGES/{domain}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    translated = set()
    for message in messages:
        ids, texts = (
            (message.id, message.string) if message.pluralizable else ([message.id], [message.string])
        )
        assert all(texts), ids
        assert not message.fuzzy, ids
        assert set(PLACEHOLDER.findall(" ".join(texts))) == set(PLACEHOLDER.findall(" ".join(ids))), ids
        translated.add((ids[0], message.context))
    assert len(sentences(domain)) > 100
    assert sentences(domain) - translated == set()


@pytest.mark.parametrize(("language", "letters"), [("ru", "[а-я]"), ("ja", "[ぁ-ん]")])
def test_pages_and_refusals_follow_the_browsers_language(client, db, language, letters):
    headers = {"Accept-Language": language}
    assert len(re.findall(letters, client.get("/", headers=headers).text)) > 100
    assert re.search(letters, client.get("/api/v1/nothing", headers=headers).json()["message"])
