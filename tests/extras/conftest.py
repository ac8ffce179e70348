import os
import shutil

import pytest

QUIET = (
    "--disable-background-networking --disable-component-update --disable-sync --no-first-run --disable-quic"
)


@pytest.fixture(scope="module")
def browser(pytestconfig):
    if not (shutil.which("chromium") or os.environ.get("CI")):
        pytest.skip("needs chromium")
    from playwright.sync_api import expect, sync_playwright

    # Playwright gives up just before the suite's guard against hangs does, so that it can say what it waited for.
    milliseconds = 0.9 * 1000 * float(pytestconfig.getini("timeout"))
    expect.set_options(timeout=milliseconds)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET.split(), timeout=milliseconds
        )
        browser.on("context", lambda context: context.set_default_timeout(milliseconds))
        yield browser
