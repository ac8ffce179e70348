"""Lessons in which a Latin letter can only be code, a name, a symbol of maths, or a phrase that escaped `[words]`."""

import re
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from sandbox.cli.words import phrases_of
from sandbox.lanes.specs import lane_specs
from sandbox.lessons import captions
from sandbox.scene.load import bundled_scenes, load_scene
from sandbox.scene.save import to_toml
from sandbox.view import formula
from sandbox.view.style import Style
from tests.helpers import write

LESSONS = [name for name, path in bundled_scenes().items() if "[[step]]" in path.read_text(encoding="utf-8")]
MATHS = {"a", "b", "t", "v", "x", "dt", "ln"}
AWAITABLES = {"wait", "race", "all_of"}


@cache
def marked(name):
    """Return a lesson's data with each listed phrase in Cyrillic, and only the live numbers left of its own texts."""
    source = load_scene(name)
    words = {}
    for number, phrase in enumerate(phrases_of(source, lane_specs)):
        words[phrase] = " ".join([f"ж{number}", *re.findall(r"\{\w+\}", phrase)])
    return _without_own_text(source.data) | {"words": words | {"en": "ru"}}


def marked_file(name):
    return write("я.я", to_toml(marked(name)))


def _without_own_text(value, key=""):
    if isinstance(value, dict):
        return {inner: _without_own_text(each, inner) for inner, each in value.items()}
    if isinstance(value, list):
        return [_without_own_text(each, key) for each in value]
    if key.rpartition(".")[2] in ("title", "caption", "label"):
        return " ".join(["я" * len(value.split()), *(field[0] for field in captions.FIELD.finditer(value))])
    if key == "formula":
        return " + ".join(["1", *(field[0] for field in captions.FIELD_OF_ACTOR.finditer(value))])
    return value


def english_in(texts, source):
    """Return the texts that hold a Latin word which is neither maths nor a name that the lesson gives."""
    names = MATHS | AWAITABLES
    for stepped in (source, *source.steps):
        names.update(
            stepped.scene.actors, stepped.scene.door, re.findall(r"\w+", " ".join(stepped.scene.show))
        )
    return {text for text in texts if not names.issuperset(re.findall(r"[A-Za-z][A-Za-z_]*", text))}


@contextmanager
def texts_drawn():
    """Collect every text that is drawn or typeset, except code."""
    texts = []
    draw = Style.text
    typeset = formula.typeset

    def noting_draw(style, surface, text, at, colour=None, size=13, face="regular", *more, **named):
        if face != "code":
            texts.append(text)
        return draw(style, surface, text, at, colour, size, face, *more, **named)

    def noting_typeset(latex, *more):
        texts.extend(re.findall(r"\\text\{([^}]*)", latex))
        return typeset(latex, *more)

    with patch.object(Style, "text", noting_draw), patch.object(formula, "typeset", noting_typeset):
        yield texts
