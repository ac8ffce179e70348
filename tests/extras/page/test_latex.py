"""The LaTeX that a reader copies. Each expected value here compiles in pdflatex with amsmath and amssymb."""

import re

import pytest
from latex2mathml.symbols_parser import SYMBOLS

from sandbox.bundled import ASSETS
from sandbox.extras.page.latex import for_copying


@pytest.mark.parametrize(
    "formula",
    [
        r"d = \frac{v^2}{2b} \quad t \approx \sqrt[3]{\alpha x} \, \text{m/s, or 5\% \& more}",
        r"\begin{cases} 1 & \text{if } x \le 0 \\ \{ a \} & \textbf{else} \end{cases}",
        r"\left( \operatorname{lerp}(a) \middle| \mathbb{R} \right) + \text{скорость, é}",
    ],
)
def test_plain_latex_is_copied_as_it_was_written(formula):
    assert for_copying(formula) == formula


@pytest.mark.parametrize(
    ("formula", "copied"),
    [
        (r"\textcolor{#0072b2}{x}^\textcolor{#000000}{2} + \alpha\color{#ff0000}y", r"{x}^{2} + \alpha y"),
        (r"\href{http://a/#b}{x} \tag{1}", "{x}"),
        (r"{\text{48.1%}} + 50% & #", r"{\text{48.1\%}} + 50\% \& \#"),
        (
            r"\text{a_b ^ $ <c> \pi}",
            r"\text{a\_b \textasciicircum{} \$ \textless{}c\textgreater{} \textbackslash{}pi}",
        ),
        (r"\text{&#123;&#38;&#126;}", r"\text{\{\&\textasciitilde{}}"),
        ("\\text{9\xa0m/s² − π}", r"\text{9 m/s${{}^{2}}$ $-$ $\pi$}"),
        ("Δt ≈ 90° × x^…", r"\Delta t \approx 90{{}^{\circ}} \times x^{\ldots}"),
        ("v_ж", r"v_{{\text{ж}}}"),
        (r"a \lt \bm{v} \argmax \upalpha", r"a < \boldsymbol{v} {\operatorname{argmax}} \alpha"),
        (r"\begin{align*} a &= b \end{align*}", r"\begin{aligned} a &= b \end{aligned}"),
        (r"a\hspace{9mu}b\mkern1em", r"a\hspace{0.500em}b\hspace{1em}"),
        ("a} + {b", "a + {b}"),
        ("☃", r"{\text{[snowman]}}"),
    ],
)
def test_what_only_the_lessons_typesetter_takes_is_rewritten(formula, copied):
    assert for_copying(formula) == copied


def test_every_symbol_becomes_ascii_with_standard_commands_unless_it_is_a_letter():
    standard = {"text", *(ASSETS / "page" / "latex-commands.txt").read_text(encoding="utf-8").split()}
    for command, code in SYMBOLS.items():
        for written in (chr(int(code, 16)), *re.findall(r"^\\[A-Za-z]+$", command)):
            copied = for_copying(written)
            assert all(each.isascii() or each.isalpha() for each in copied), written
            assert set(re.findall(r"\\(?!text)([A-Za-z]+)", copied)) <= standard, written
