import pytest

from tests.support.people import browser_of, person


@pytest.mark.parametrize(
    ("page", "words", "times"),
    [
        ("", "Добавить игрока<", 1),
        ("", "<h1>Выберите игрока для изменения", 1),
        ("add/", "Добавить игрока", 3),
        ("{id}/change/", "<h1>Изменить игрока", 1),
    ],
)
def test_a_name_after_a_verb_has_a_form_of_its_own(page, words, times):
    boss = person("boss", is_superuser=True)
    path = "/admin/players/player/" + page.format(id=boss.pk)
    assert browser_of(boss).get(path, headers={"Accept-Language": "ru"}).text.count(words) == times
