"""Finds the examples in the manual's pages, so that the tests and the pictures use what a reader would."""

import re
from pathlib import Path

DOCS = Path(__file__).parent


def text_of(page: str | Path) -> str:
    return (DOCS / page).read_text(encoding="utf-8")


def blocks(page: str | Path, language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)


def commands(page: str) -> list[str]:
    """Return the arguments of each `sandbox` command in the page's blocks, without any comment."""
    return re.findall(r"^sandbox (.*?) *(?:#.*)?$", "".join(blocks(page, "sh")), re.MULTILINE)


def save_files(page: str) -> None:
    """Write each file that the page tells its reader to save, in the current folder."""
    for name, text in re.findall(r"Save this [a-z ]*as `(\S+)`.*?```\w+\n(.*?)```", text_of(page), re.DOTALL):
        Path(name).write_text(text, encoding="utf-8")
