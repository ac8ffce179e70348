"""The page's HTML templates, which escape all that they are given, and the panels that they can show as text."""

import re
from collections.abc import Iterator
from copy import deepcopy
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

import jinja2
from defusedxml.ElementTree import fromstring
from markupsafe import Markup, escape

from sandbox.bundled import ASSETS
from sandbox.extras.page.latex import for_copying
from sandbox.lessons import formulas
from sandbox.scene.words import Words
from sandbox.view.formula import Formula
from sandbox.view.listings.inspector import Inspector
from sandbox.view.listings.listing import Listing
from sandbox.view.panels import Panel
from sandbox.view.style import Theme, hex_code

TEMPLATES = ASSETS / "page"
_BREAKS = ("=", "+", "−", "≈", "≤", "≥", "<", ">")
_LONGEST_UNBROKEN_TEXT = 16
"""A text of up to this many letters, such as a number with its unit, is kept in one line."""
_SPACE = "\N{NO-BREAK SPACE}"
"""The typesetter writes each space of a text so."""
_WORD = re.compile(r"\s*\S+\s*|\s+")


@cache
def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"hex": hex_code, "clauses": _clauses, "for_copying": for_copying}
    return environment.get_template(name)


def html_phrase(words: Words, english: str, /, **fields: object) -> Markup:
    """Return one of the page's own phrases as HTML, translated and with its `{fields}` filled in."""
    return escape(words.pattern(english)).format(**fields)


def part(macro: str, *arguments: Any) -> str:
    """Return the HTML of one of the macros in parts.html."""
    return str(getattr(template("parts.html").module, macro)(*arguments))


def is_text(panel: Panel) -> bool:
    """Whether the page shows a panel as text. Any other kind is painted into the clip."""
    return isinstance(panel, Formula | Listing | Inspector)


def parts_of(panel: Panel, theme: Theme) -> Iterator[str]:
    """Yield a panel's HTML, in parts that change at different times."""
    if isinstance(panel, Formula):
        yield part("formula", panel.lines_in(theme))
    if isinstance(panel, Inspector):
        yield part("tasks", panel)
        panel = panel.source or Listing([])
    if isinstance(panel, Listing):
        yield part("listing", panel)
        yield part("fields", panel.fields)


def _clauses(line: str) -> list[list[str]]:
    return [[term for side in sides for term in _terms_of_side(side)] for sides in formulas.clauses(line)]


@lru_cache(maxsize=256)
def _terms_of_side(latex: str) -> list[str]:
    """Return MathML for each top-level term. A browser never wraps inside one <math>, but does between two."""
    terms: list[list[Element]] = [[]]
    root = fromstring(formulas.mathml(latex).replace(" xmlns=", " data-xmlns=", 1))
    for element in root[0] if len(root) == 1 and root[0].tag == "mrow" else root:
        if element.tag == "mo" and element.text in _BREAKS and (not terms[-1] or terms[-1][-1].tag != "mo"):
            is_binary = terms[-1] or element.text == "="
            element.attrib |= {"form": "infix"} if is_binary else {}
            terms += [[]] if terms[-1] else []
        first, *others = _words_of(element)
        terms[-1].append(first)
        terms += [[word] for word in others]
    return ["".join(tostring(element, "unicode") for element in term) for term in terms]


def _words_of(element: Element) -> list[Element]:
    """Split a long text into an element for each word, each in the text's own colour and font.

    A long text that can't be split off, as in a fraction, is made to wrap where it is.
    """
    text = element
    while text.tag in ("mrow", "mstyle") and len(text) == 1:
        text = text[0]
    if not _is_long_text(text):
        for each in filter(_is_long_text, element.iter()):
            SubElement(each, "span").text = (each.text or "").replace(_SPACE, " ")
            each.text = None
        return [element]
    words = []
    for word in _WORD.findall(text.text or ""):
        text.text = word
        words.append(deepcopy(element))
    return words


def _is_long_text(element: Element) -> bool:
    return element.tag == "mtext" and len(element.text or "") > _LONGEST_UNBROKEN_TEXT
