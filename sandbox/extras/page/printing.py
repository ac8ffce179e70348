"""The colours of a page on paper, which is always light."""

import re
from collections.abc import Iterable

from sandbox.view.style import Theme, hex_code, mix, rgb

PAPER = "light"
"""The name of the theme in which a page prints."""
_TOWARD_THE_TEXT = 0.35
"""An actor's colour is chosen for a dark ground. On paper it is darkened by this share, as in the light theme."""


def colours_of(theme: Theme) -> dict[str, str]:
    """Return the code of each of a theme's named colours."""
    return {name: hex_code(colour) for name, colour in vars(theme).items() if isinstance(colour[0], int)}


def colours_on_paper(parts: Iterable[str], screen: Theme, paper: Theme) -> dict[str, str]:
    """Return the code with which to print each colour code in the parts' HTML."""
    themed = dict(zip(colours_of(screen).values(), colours_of(paper).values(), strict=True))
    # Where a lane shares its colour with a name, the lane decides, so that its curve matches its badge in the picture.
    themed.update(zip(map(hex_code, screen.lanes), map(hex_code, paper.lanes), strict=True))
    codes = {code for html in parts for code in re.findall(r'(#[0-9a-f]{6})"', html)}
    darkened = {code: hex_code(mix(rgb(code), paper.text, _TOWARD_THE_TEXT)) for code in sorted(codes)}
    return {code: themed.get(code, darker) for code, darker in darkened.items()}
