"""Helpers for the tests that open a published page in Chromium."""

import os
import sys
from unittest.mock import patch

import pytest

from sandbox.cli import main

DESKTOP = {"width": 1366, "height": 625}
PHONE = {"width": 390, "height": 800}
OVERHANG = """selector => Math.max(...[...document.querySelectorAll(selector)].map(each =>
    each.getBoundingClientRect().left + Math.max(each.scrollWidth, each.getBoundingClientRect().width)
    - each.closest(".panel").getBoundingClientRect().right))"""


def publish(folder, *arguments):
    """Write a page in the folder, and return its path. Unlike the fixture `run`, this serves a whole module."""
    words = ["sandbox", "publish", *arguments, "-o", folder / "page.html"]
    with (
        patch.object(sys, "argv", list(map(str, words))),
        patch.dict(os.environ, MOTION_SANDBOX_CACHE=str(folder)),
        patch.object(os, "cpu_count", lambda: 1),  # the other tests keep the cores busy
        pytest.raises(SystemExit) as stop,
    ):
        main()
    assert not stop.value.code
    return folder / "page.html"


def open_page(tab, address):
    tab.goto("about:blank")
    tab.goto(address)
    tab.wait_for_selector("body.fitted")


def says(locator, text):
    from playwright.sync_api import expect

    expect(locator.first).to_contain_text(text)
