"""Every string that a player sees ships in all three languages."""

import re
from io import BytesIO

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.utils.translation import templatize

from tests.server import ROOT

KEYWORDS = DEFAULT_KEYWORDS | {"gettext_lazy": None, "pgettext_lazy": ((1, "c"), 2)}
KEYWORDS["ngettext_lazy"] = (1, 2)
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]")


def templates():
    paths = (ROOT / "templates").rglob("*.*")
    return sorted(path for path in paths if path.parent.name != "admin" and path.suffix != ".js")


def marked_strings():
    sources = [path.read_text() for path in sorted((ROOT / "game").rglob("*.py"))]
    for path in templates():
        # Django's extraction leaves the text around its calls as filler, at any indentation.
        sources.append("\n".join(map(str.strip, templatize(path.read_text()).splitlines())))
    found = {}
    for source in sources:
        for _, message, _, context in extract("python", BytesIO(source.encode()), KEYWORDS):
            found[message if isinstance(message, str) else message[0], context] = message
    return found


def catalog(language):
    messages = {}
    for path in (ROOT / "game/locale" / language).rglob("*.po"):
        for message in read_po(path.read_text().splitlines()):
            if message.id:
                messages[message.id[0] if message.pluralizable else message.id, message.context] = (
                    message
                )
    return messages


@pytest.mark.parametrize("language", ["uk", "ru"])
def test_the_catalog_has_exactly_the_marked_strings(language):
    marked, translated = marked_strings().keys(), catalog(language).keys()
    assert len(marked) > 200
    assert marked - translated == set()
    assert translated - marked == set()


@pytest.mark.parametrize("language", ["uk", "ru"])
def test_every_translation_is_whole(language):
    for (english, _), message in catalog(language).items():
        forms = message.string if message.pluralizable else [message.string]
        assert not message.fuzzy, english
        assert len(forms) == (3 if message.pluralizable else 1), english
        for form in forms:
            assert re.search("[а-яіїєґ]", form, re.IGNORECASE), english
            assert set(PLACEHOLDER.findall(form)) == set(PLACEHOLDER.findall(english)), english


@pytest.mark.parametrize("path", templates(), ids=lambda path: path.name)
def test_templates_have_no_unmarked_words(path):
    source = re.sub(r"{% blocktranslate.*?endblocktranslate %}", "", path.read_text(), flags=re.S)
    source = re.sub(r"{% block (layout|mode) %}.*?{% endblock %}", "", source)
    source = re.sub(r"{%.*?%}|{{.*?}}|{#.*?#}|&\w+;", "", source, flags=re.S)
    spoken = re.findall(r'(?:aria-label|title|alt|placeholder)="([^"]*)"', source)
    assert re.findall("[A-Za-z]{2,}", " ".join([re.sub("<[^>]*>", "", source), *spoken])) == []
