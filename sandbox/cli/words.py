"""What `check` says about a lesson's `[words]`: the table to fill in, and the entries that do nothing."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from difflib import get_close_matches

from sandbox.app import lecture_words
from sandbox.extras_table import extras
from sandbox.record.phrases import draw_every_step
from sandbox.record.shots import LanesOf
from sandbox.scene.load import Source
from sandbox.scene.save import value_text
from sandbox.scene.words import LANGUAGE, WordList, Words

_ALIKE = 0.8
"""How near an unused key must be to a phrase, from 0 to 1, for that phrase to be suggested."""


def phrases_of(source: Source, lanes_of: LanesOf) -> list[str]:
    """Return the built-in phrases that a lesson can show: those of its picture, its buttons, and then its page."""
    words = WordList()
    noting = replace(source, data=source.data | {"words": words})
    setups = list(draw_every_step(noting, lanes_of))
    lecture_words.expect(noting)
    for extra in extras("words").values():
        extra.load()(setups, words)
    return list(words.phrases)


def table_text(phrases: Collection[str], words: Words) -> str:
    """Return a `[words]` table of the phrases, with the translations that there are already."""
    lines = [
        "[words]",
        "# An empty entry stays in English. Move a {field} where you like, but keep its name.",
    ]
    for phrase in dict.fromkeys([*phrases, *words.table]):
        line = f"{value_text(phrase)} = {value_text(words.table.get(phrase, ''))}"
        if phrase == LANGUAGE:
            line += "  # the code of your language, such as de or pt-BR"
        lines.append(line)
    return "\n".join(lines)


def unused_entries(words: Words, phrases: Collection[str]) -> Iterator[str]:
    """Yield a note for each entry that the lesson doesn't use."""
    by_spelling = {_folded(phrase): phrase for phrase in phrases}
    for key in words.table:
        if key in phrases:
            continue
        note = f"this lesson doesn't show {value_text(key)}."
        same = by_spelling.get(_folded(key))
        similar = get_close_matches(key, phrases, n=1, cutoff=_ALIKE)
        if same:
            note += f" It differs only in letter case or spacing from {value_text(same)}."
        elif similar:
            note += f" Did you mean {value_text(similar[0])}?"
        yield note


def _folded(phrase: str) -> str:
    return "".join(phrase.casefold().split())
