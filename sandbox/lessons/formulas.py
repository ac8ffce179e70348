"""Converts a lesson's formulas from LaTeX with live numbers to MathML, for the window and the web page."""

import html
import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from xml.etree.ElementTree import tostring

from sandbox.files.errors import BadInput
from sandbox.lanes.lane import Lane
from sandbox.lessons import captions
from sandbox.motion.geometry import clamp

_NESTING = re.compile(r"\\(?:left|right|begin|end|q?quad)\b|\\.|[{}=]")
_DEPTH = {"{": 1, r"\left": 1, r"\begin": 1, "}": -1, r"\right": -1, r"\end": -1}
_TEXT_COMMAND = r"\\(?:text(?:bf|it|rm|sf|tt|normal)?|[mhf]box)\s*\{"
_SPACES = {
    **dict.fromkeys((r"\!", r"\negthinspace"), -3),
    r"\negmedspace": -4,
    r"\negthickspace": -5,
    **dict.fromkeys((r"\,", r"\thinspace"), 3),
    **dict.fromkeys((r"\:", r"\>", r"\medspace"), 4),
    **dict.fromkeys((r"\;", r"\thickspace", "\\", "~", r"\space", r"\nobreakspace"), 5),
    **dict.fromkeys((r"\enspace", r"\enskip"), 9),
    r"\quad": 18,
    r"\qquad": 36,
}
"""The width of each of LaTeX's spaces, in its unit `mu`. The lone backslash is the escaped space."""
_MU_IN = {"mu": 1, "em": 18, "ex": 7.75, "pt": 1.8, "mm": 5.12, "cm": 51.2, "in": 130}
"""How many `mu` each unit is, in LaTeX's usual font of 10 pt."""
_WORD_SPACE = 5
"""The width in `mu` of the space between two words."""
_WIDEST_SPACE = 1000
"""A space is cut to this many `mu`, which is wider than any slide."""
_LENGTH = rf"(?P<number>[-+]?(?:\d+\.?\d*|\.\d+))\s*(?P<unit>{'|'.join(_MU_IN)})"
_SKIP = rf"\\(?:[hm]space\*?\s*(?P<brace>\{{)|[hm]skip|m?kern)\s*{_LENGTH}(?(brace)\s*\}})"
_TOKEN = re.compile(rf"(?P<text>{_TEXT_COMMAND})|{_SKIP}|\\[A-Za-z]+ ?|\\.|.", re.DOTALL)
_ESCAPES = {f"\\{symbol}": symbol for symbol in "&%_#${}"} | {r"\textbackslash": "\\"}
"""The character that each LaTeX escape stands for in text."""
_LINKS_AND_STYLES = ("href", "style", "class", "id")
COLOUR = re.compile(r"(?P<command>\\(?:text)?color)\s*\{(?P<name>[^{}]*)\}")


def fill(line: str, lanes: Sequence[Lane], times: Sequence[float] = ()) -> str:
    def number(field: re.Match[str]) -> str:
        return "{" + as_text(captions.value_of(field, lanes, times)) + "}"

    return captions.FIELD_OF_ACTOR.sub(number, line)


def as_text(text: str) -> str:
    """Return LaTeX that shows the text exactly as it is."""
    escaped = re.sub(r"[{}\\$&~]", lambda symbol: _entity(symbol[0]), text)
    return rf"\text{{{escaped}}}"


def recoloured(line: str, code_of: Callable[[str], str]) -> str:
    r"""Replace the name in each `\textcolor{name}` or `\color{name}` with its colour code."""
    return COLOUR.sub(lambda found: f"{found['command']}{{{code_of(found['name'])}}}", line)


def sample_sides(line: str) -> list[str]:
    """Return the parts of a line that are typeset one by one, with a sample for each live number and colour."""
    plain = recoloured(line, lambda name: "#000000")
    filled = captions.FIELD_OF_ACTOR.sub(lambda field: r"{\text{0}}", plain)
    sides = []
    for clause in clauses(filled):
        sides += clause
    return sides


@lru_cache(maxsize=256)
def clauses(line: str) -> list[list[str]]:
    r"""Split a formula into clauses at each top-level `\quad` or `\qquad`, and those into sides before each `=`.

    The line wraps between clauses if it can, and a changing number makes only its own side be typeset again.
    """
    return [_split(clause, "=") for clause in _split(line, r"\quad", r"\qquad")]


def _split(line: str, *tokens: str) -> list[str]:
    """Split before each of the tokens that is outside all groups, unless that would leave a part with no content."""
    parts = []
    start = 0
    depth = 0
    for token in _NESTING.finditer(line):
        depth += _DEPTH.get(token[0], 0)
        if token[0] not in tokens or depth != 0:
            continue
        part = line[start : token.start()]
        if part.strip() not in ("", *tokens):
            parts.append(part)
            start = token.start()
    parts.append(line[start:])
    return parts


@lru_cache(maxsize=256)
def mathml(latex: str) -> str:
    """Convert LaTeX to MathML that is safe to put in a page: its text is escaped, and links and styles are dropped."""
    from latex2mathml.converter import convert_to_element  # slow to import, and seldom needed

    try:
        root = convert_to_element("".join(_simplified(latex)), display="block")
    except Exception as error:  # the converter's errors have no common base class
        raise BadInput(
            f"this is not LaTeX that can be typeset ({type(error).__name__}): {latex[:80]}"
        ) from None
    for element in root.iter():
        if element.text:
            element.text = html.unescape(element.text)
        element.attrib = {key: each for key, each in element.items() if key not in _LINKS_AND_STYLES}
        if element.tag == "mi" and re.fullmatch(r"\\[A-Za-z]+", element.text or ""):
            raise BadInput(f"{element.text} is not a LaTeX command that is known here")
    return tostring(root, "unicode")


def _simplified(latex: str) -> Iterator[str]:
    r"""Yield the LaTeX with each space in one form, and the escapes and groups inside each `\text{...}` resolved.

    The converter copies such text as it is, backslashes included, and ends it at the first closing brace.
    It lacks some spaces, and gives others widths that browsers don't know.
    """
    depth = 0  # how many braces are open inside text, which is 0 in maths
    for token in _TOKEN.finditer(latex):
        width = _width_of_space(token)
        if width is not None:
            yield _space(width, in_text=depth > 0)
        elif depth == 0:
            if token["text"]:
                depth = 1
            yield token[0]
        elif token["text"] or token[0] == "{":
            depth += 1
        elif token[0] == "}":
            depth -= 1
            if depth == 0:
                yield "}"
        else:
            symbol = _ESCAPES.get(token[0].rstrip(" "))
            yield _entity(symbol) if symbol else token[0]


def _width_of_space(token: re.Match[str]) -> float | None:
    """Return a token's width in `mu`, or None if it is not a space."""
    if token["unit"]:
        width = float(token["number"]) * _MU_IN[token["unit"]]
        return clamp(width, -_WIDEST_SPACE, _WIDEST_SPACE)
    return _SPACES.get(token[0].rstrip())


def _space(width: float, in_text: bool) -> str:
    if in_text:  # only characters can stand there
        return _entity("\N{NO-BREAK SPACE}") * math.ceil(width / _WORD_SPACE)
    return rf"\hspace{{{width / _MU_IN['em']:.3f}em}}"


def _entity(symbol: str) -> str:
    return f"&#{ord(symbol)};"
