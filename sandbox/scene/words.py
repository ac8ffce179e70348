"""A scene's `[words]` table, which gives the built-in phrases of its picture and its page in another language."""

import re
from collections.abc import Mapping
from functools import lru_cache
from string import Formatter

from sandbox.files.errors import BadInput, within

LANGUAGE = "en"
"""The phrase whose translation is the code of the lesson's language."""
LANGUAGE_CODE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*")
NAMED_CHOICES = ("model", "behaviour", "view", "look", "camera")
"""The settings whose values label lanes and buttons as phrases. Other text, such as a name, is the user's."""
_LONGEST = 400
"""The most characters in a translation. A line of the picture holds no more."""


class Words:
    """Translates whole phrases: `words("{distance} behind", distance="2 m")`.

    Only the program's own phrases are passed as `english`. A user's text goes in a field, and stays as it is.
    """

    def __init__(self, table: Mapping[str, str]) -> None:
        self.table = table

    def __call__(self, english: str, /, **fields: object) -> str:
        return self.pattern(english).format_map(fields)

    def pattern(self, english: str) -> str:
        """Return a phrase's translation, with its fields still to fill. An empty entry is yet to be translated."""
        return self.table.get(english) or english

    def plain(self, english: str) -> str:
        """Translate a phrase that has no fields, and is not known in advance, such as a model's name."""
        return self(english.replace("{", "{{").replace("}", "}}"))

    def expect(self, *phrases: str) -> None:
        """Name phrases that the caller shows only at times, so that a list of a lesson's words has them all."""


ENGLISH = Words({})


class WordList(Words):
    """Stays in English, and notes each phrase that it is asked for."""

    def __init__(self) -> None:
        super().__init__({})
        self.phrases: dict[str, None] = {}

    def pattern(self, english: str) -> str:
        self.expect(english)
        return english

    def expect(self, *phrases: str) -> None:
        for phrase in phrases:
            if any(letter.isalpha() for letter in phrase):  # a unit may be empty, or a sign such as °
                self.phrases[phrase] = None


def as_words(table: object) -> Words:
    """Check a `[words]` table as TOML gives it."""
    if isinstance(table, Words):
        return table
    if not isinstance(table, dict):
        raise BadInput('must be a table: write [words], and then lines such as "s" = "sec"')
    for english, translation in table.items():
        if isinstance(translation, dict):  # TOML reads a dot in a bare key as a table
            raise BadInput(f'"{english:.80}": must be text in quotes, and a key with a dot needs quotes too')
        if not isinstance(translation, str):
            raise BadInput(f'"{english:.80}": must be text in quotes')
    return _checked(tuple(table.items()))


@lru_cache(maxsize=16)  # a lesson's steps and lanes then share one object, and so their pictures share caches
def _checked(entries: tuple[tuple[str, str], ...]) -> Words:
    for english, translation in entries:
        with within(f'"{english:.80}"'):
            _check_entry(english, translation)
    return Words(dict(entries))


def _check_entry(english: str, translation: str) -> None:
    if len(translation) > _LONGEST:
        raise BadInput(f"a translation may have {_LONGEST} characters, and this has {len(translation):,}")
    if english == LANGUAGE and translation and not LANGUAGE_CODE.fullmatch(translation):
        raise BadInput(f"must be the code of a language, such as de or pt-BR, not '{translation:.40}'")
    known = _fields_of(english)
    for field in _fields_of(translation):
        if field not in known:
            offered = ", ".join(known) or "none"
            raise BadInput(
                f"the phrase has no field {field:.40}; it has {offered}. Keep a field's name in English"
            )


def _fields_of(phrase: str) -> list[str]:
    """Return a phrase's fields, each in its braces."""
    try:
        parts = list(Formatter().parse(phrase))
    except ValueError:
        raise BadInput("a brace has no partner; to show one, write it twice") from None
    fields = []
    for _, name, form, conversion in parts:
        if form or conversion:
            raise BadInput(f"a field holds only its name, as in {{{name}}}")
        if name is not None:
            fields.append(f"{{{name}}}")
    return fields
