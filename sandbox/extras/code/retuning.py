"""Replaces the tunings in a file that was exported before, and keeps every other byte of it."""

import re
from pathlib import Path

from sandbox.extras.code.features import IN_WORDS
from sandbox.extras.code.languages import Language
from sandbox.extras.code.literals import escaped
from sandbox.extras.code.omissions import NOTE
from sandbox.extras.code.scale import Scale
from sandbox.files.errors import BadInput
from sandbox.files.text import SCENE_LIMIT, read_text

_LINE_START = r"(?<![^\r\n\ufeff])"
_LINE_END = r"\r\n|\r|\n"
_GAP = rf"(?:(?:{_LINE_END})(?://|#))? "
"""A pattern for a space in a comment, which may be a line break if the comment is wrapped."""
_HEADING = re.compile(
    rf"{_LINE_START}(?://|#) The tunings of (?P<scene>[^\r\n]*) for (?P<language>\w+), "
    rf"in (?:metres|units of (?P<unit>\d+(?:\.\d+)?) pixels"
    rf"|pixels, at (?P<scale>\d+(?:\.\d+)?) to a metre(?:, as in the scene)?)\.{_GAP}"
    rf"To retune, [^.\r\n]*\. The code supports:(?P<features>(?:{_GAP}\w+,?)+)\.[^\r\n]*(?P<newline>{_LINE_END})"
)
# A table in any of the languages is made of strings, numbers, names of settings and punctuation.
_DATA = r""""(?:[^"\\\r\n]|\\.)*"|'[^'\\\r\n]*'|-?\d[\d.]*(?:e[-+]?\d+)?f?|\w+\s*[:=]|[\s,:;=()\[\]{}]"""


class ExportedFile:
    """An exported file, split around its tunings. It is refused if they can't be told from the user's code."""

    def __init__(self, path: Path, language: Language, scene: str) -> None:
        self.path = path
        self._language = language
        self._encoding = read_text(path, SCENE_LIMIT, lenient=True).encoding
        try:
            # Escaping keeps the bytes of a comment that was saved in a legacy code page.
            text = path.read_bytes().decode(self._encoding, "surrogateescape")
        except UnicodeError:
            raise BadInput("this is not a text file; if it should be, save it as UTF-8") from None
        heading = _find_heading(text, language, scene)
        start, end = _find_table(text, heading.end(), language)
        note = rf"{_LINE_START}{language.comment} (?:{NOTE})[^\r\n]*(?:{_LINE_END})"
        self._above = text[: heading.start()]
        self._below = text[end:]
        self._between = re.sub(note, "", text[heading.end() : start])
        self._newline = heading["newline"]
        self.scale = Scale(float(heading["scale"] or 1), pixels_per_unit=float(heading["unit"] or 1))
        self._table = text[start:end]
        named = {words: feature for feature, words in IN_WORDS.items()}
        supported = re.sub(_GAP, " ", heading["features"]).strip().split(", ")
        self.features = {named.get(each, each) for each in supported}

    def holds(self, key: str) -> bool:
        """Whether the table has a tuning under that quoted name. The table's least indented keys are the actors."""
        keys = re.findall(r'[\r\n]([ \t]+)\[?("(?:[^"\\]|\\.)*")', self._table)
        return bool(keys) and (keys[0][0], key) in keys

    def with_tunings(self, tunings: str) -> bytes:
        """Return the file's bytes with `tunings`, as `--tunings-only` prints them, in place of the old ones."""
        comments, opening, table = tunings.removesuffix("\n").partition(f"\n{self._language.table_opening}")
        comments, table = (
            each.replace("\n", self._newline) for each in (comments + "\n", opening[1:] + table)
        )
        text = self._above + comments + self._between + table + self._below
        if not tunings.isascii() and re.search("[\udc80-\udcff]", text):
            raise BadInput("the tunings have names that need UTF-8; save the file as UTF-8")
        return text.encode(self._encoding, "surrogateescape")


def _find_heading(text: str, language: Language, scene: str) -> re.Match[str]:
    """Return the comment that starts the tunings. Of several scenes' tunings, it picks this scene's."""
    found = list(_HEADING.finditer(text))
    if not found:
        raise BadInput(
            "it has no tunings of ours to replace. Choose another name, or leave out --tunings-only"
        )
    if len(found) > 1:
        found = [each for each in found if each["scene"] == escaped(scene)]
    if len(found) != 1:
        raise BadInput(f"it has several sets of tunings, and not exactly one of them is for {scene}")
    if found[0]["language"] != language.name:
        raise BadInput(f"its tunings are for {found[0]['language']}, and these would be for {language.name}")
    return found[0]


def _find_table(text: str, after: int, language: Language) -> tuple[int, int]:
    """Return where the table starts and ends. It ends where its brackets close, and must hold only data."""
    opening = re.compile(_LINE_START + re.escape(language.table_opening)).search(text, after)
    if not opening or _HEADING.search(text, after, opening.start()):
        raise BadInput(f"its tunings no longer start with `{language.table_opening}`, so it is left as it is")
    tokens = re.compile(f"{language.table_words}|{_DATA}")
    at = opening.end()
    depth = language.table_opening.count("{")
    while token := tokens.match(text, at):
        at = token.end()
        depth = depth + (token[0] == "{") - (token[0] == "}")
        if token[0] == "}" and depth == 0:
            return opening.start(), at + (language.table_closing == "};" and text.startswith(";", at))
    line = len(re.findall(_LINE_END, text[:at])) + 1
    raise BadInput(
        f"line {line}: the tunings hold code or a comment that replacing them would lose, so the file is left "
        "as it is; move that above or below them"
    )
