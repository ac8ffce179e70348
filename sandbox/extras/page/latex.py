"""Rewrites a lesson's formula as LaTeX that pdflatex compiles with only amsmath and amssymb, for a reader to copy.

A lesson's typesetter takes more than that: colours, any Unicode symbol, a bare `%`, and the commands of other packages.
Letters such as Cyrillic ones stay as they are, since a document in that language loads their font.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

from sandbox.bundled import ASSETS

_GROUP = r"\s*\{[^{}]*\}"
_DECORATION = rf"\\(?:(?:textcolor|colorbox|color|href|class|style|tag\*?|fcolorbox{_GROUP}){_GROUP})"
_LENGTH = r"(?P<number>[-+]?(?:\d+\.?\d*|\.\d+))\s*(?P<unit>mu|em|ex|pt|mm|cm|in)"
_TOKEN = re.compile(
    rf"(?P<decoration>{_DECORATION})"
    r"|(?P<text>\\(?:text(?:bf|it|rm|sf|tt|up|md|normal)?|emph|[mhf]box)\s*\{)"
    rf"|\\(?:[hm]space\*?\s*(?P<brace>\{{)|[hm]skip|m?kern)\s*{_LENGTH}(?(brace)\s*\}})"
    r"|\\(?P<edge>begin|end)\s*\{(?P<environment>[A-Za-z]+)\*?\}"
    r"|&\#(?P<code>\d{1,6});"
    r"|\\(?P<name>[A-Za-z]+)"
    r"|\\?.",
    re.DOTALL,
)
_MU_IN_AN_EM = 18

_ESCAPES = (r"\&", r"\%", r"\_", r"\#", r"\$", r"\{", r"\}", r"\ ", r"\,", r"\:", r"\;", r"\!")
_COMMANDS_IN_TEXT = re.compile(
    r"textbackslash|q?quad|en(?:space|skip)|(?:nobreak|(?:neg)?(?:thin|med|thick))?space"
)
_IN_TEXT = {
    **{symbol: f"\\{symbol}" for symbol in "&%_#${}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "–": "--",
    "—": "---",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
}
_SYMBOLS = {
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", (rf"{{\mathrm{{{each}}}}}" for each in "ABEZHIKMNOPTX"), strict=True)),
    "ο": "o",
    "−": "-",
    "°": r"{{}^{\circ}}",
    "·": r"\cdot",
    "′": "{{}'}",
    "″": "{{}''}",
    "⁄": "/",
    "√": r"\surd",
    "∆": r"\Delta",
    "⏞": r"\frown",
    "⏟": r"\smile",
    "«": r"\ll",
    "»": r"\gg",
}
"""The LaTeX of the characters that the typesetter's own table lacks, or would give wrongly."""
_SCRIPTS = {"<super>": "^", "<sub>": "_"}
_STAND_INS = {
    "bm": r"\boldsymbol",
    "mathscr": r"\mathcal",
    "scr": r"\mathcal",
    "mathsfit": r"\mathsf",
    "overbracket": r"\overbrace",
    "underbracket": r"\underbrace",
    "cr": r"\\",
    "hdashline": r"\hline",
}
_ENVIRONMENTS = re.compile(r"[pbBvV]?matrix|smallmatrix|cases|array|aligned|gathered")
"""The environments that may stand inside a formula. Any other, such as `align`, becomes `aligned`."""


@lru_cache(maxsize=256)
def for_copying(formula: str) -> str:
    written = [""]
    for piece in filter(None, _pieces(formula)):
        would_run_on = re.search(r"\\[A-Za-z]+$", written[-1]) and piece[0].isalpha()
        written.append(" " + piece if would_run_on else piece)
    return "".join(written).strip()


def _pieces(formula: str) -> Iterator[str]:
    groups: list[bool] = []  # for each open brace, whether it holds text
    environments = 0
    for token in _TOKEN.finditer(formula):
        in_text = bool(groups) and groups[-1]
        if token["decoration"]:
            continue
        if token["text"] or token[0] == "{":
            groups.append(in_text or bool(token["text"]))
            yield token[0]
        elif token[0] == "}":
            if groups:
                groups.pop()
                yield "}"
        elif token["unit"]:
            yield _space(token["number"], token["unit"])
        elif in_text:
            yield _text(token)
        elif token["edge"]:
            environments += 1 if token["edge"] == "begin" else -1
            name = token["environment"] if _ENVIRONMENTS.fullmatch(token["environment"]) else "aligned"
            yield rf"\{token['edge']}{{{name}}}"
        elif token[0] == "&" and environments:
            yield "&"
        elif not token[0].isascii() and formula[: token.start()].rstrip().endswith(("^", "_")):
            yield "{" + _maths(token) + "}"  # some commands need a group to be a script
        else:
            yield _maths(token)
    yield "}" * len(groups)


def _space(number: str, unit: str) -> str:
    r"""Return a space as `\hspace`, which works in text and in maths, but knows no `mu`."""
    if unit == "mu":
        return rf"\hspace{{{float(number) / _MU_IN_AN_EM:.3f}em}}"
    return rf"\hspace{{{number}{unit}}}"


def _text(token: re.Match[str]) -> str:
    r"""Return a token of a `\text{}`. The typesetter shows any other command there letter by letter."""
    if token[0] in (*_ESCAPES, "~") or _COMMANDS_IN_TEXT.fullmatch(token["name"] or ""):
        return token[0]
    if token[0] == r"\>":
        return r"\:"
    characters = chr(int(token["code"])) if token["code"] else token[0]
    return "".join(map(_character_in_text, characters))


def _character_in_text(character: str) -> str:
    if character in _IN_TEXT:
        return _IN_TEXT[character]
    if character.isspace():
        return " "
    if character == "~":
        return r"\textasciitilde{}"
    if character.isascii() or _is_a_letter_of_text(character):
        return character
    return f"${_symbol(character)}$"


def _maths(token: re.Match[str]) -> str:
    if token["name"]:
        return _command(token["name"])
    if token["code"]:
        return _symbol(chr(int(token["code"])))
    if token[0] in (*_ESCAPES, r"\\", r"\|", r"\>", "^", "_", "~"):
        return token[0]
    return "".join(map(_symbol, token[0]))


def _command(name: str) -> str:
    from latex2mathml.symbols_parser import convert_symbol  # slow to import, and seldom needed

    if name in _standard_commands():
        return f"\\{name}"
    if name in _STAND_INS:
        return _STAND_INS[name]
    code = convert_symbol(f"\\{name}")
    if code:
        return _symbol(chr(int(code, 16)))
    return rf"{{\operatorname{{{name}}}}}"


def _symbol(character: str) -> str:
    """Return one character as maths. One that LaTeX has no symbol for is written as its name."""
    if character in "&%#${}":
        return f"\\{character}"
    if character.isspace():
        return " "
    if character in "\\^_~" or character in _IN_TEXT.keys() - set("<>|") or _is_a_letter_of_text(character):
        return rf"{{\text{{{_character_in_text(character)}}}}}"
    if character.isascii():
        return character
    known = _SYMBOLS.get(character) or _commands_by_character().get(character)
    if known:
        return known

    plain = unicodedata.normalize("NFKC", character)
    if plain == character:
        return rf"{{\text{{[{unicodedata.name(character, '?').lower()}]}}}}"
    symbols = " ".join(map(_symbol, plain))
    script = _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0])
    if script:
        return f"{{{{}}{script}{{{symbols}}}}}"
    return f"{{{symbols}}}"


def _is_a_letter_of_text(character: str) -> bool:
    """Whether it is a Cyrillic letter or an accented Latin one, which LaTeX takes only in text."""
    alphabet = unicodedata.name(character, "").partition(" ")[0]
    is_plain = unicodedata.is_normalized("NFKC", character)
    return not character.isascii() and character.isalpha() and is_plain and alphabet in ("LATIN", "CYRILLIC")


@cache
def _standard_commands() -> frozenset[str]:
    lines = (ASSETS / "page" / "latex-commands.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(name for line in lines if not line.startswith("#") for name in line.split())


@cache
def _commands_by_character() -> dict[str, str]:
    from latex2mathml.symbols_parser import SYMBOLS

    commands: dict[str, str] = {}
    for command, code in SYMBOLS.items():
        name, _, argument = command.removeprefix("\\").partition("{")
        character = chr(int(code, 16))
        is_accent = unicodedata.category(character).startswith("M")
        is_a_capital = re.fullmatch(r"[A-Z]\}", argument)  # as in \mathbb{R}; most fonts have no others
        if command.startswith("\\") and name in _standard_commands() and not is_accent:
            if is_a_capital:
                commands.setdefault(character, f"{{{command}}}")
            elif not argument:
                commands.setdefault(character, command)
    return commands
