import pytest

from tests.extras.page.browsing import DESKTOP, PHONE, open_page


@pytest.fixture(scope="module")
def tabs(browser):
    return {
        "desktop": browser.new_page(viewport=DESKTOP),
        "phone": browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True),
    }


@pytest.fixture
def tab(request, tabs, published):
    """A tab with the module's page newly opened. It must raise no error, and ask for nothing outside the file."""
    tab, faults = tabs[getattr(request, "param", "desktop")], []
    tab.on(
        "request",
        lambda asked: asked.url.startswith(("data:", "blob:", published.as_uri())) or faults.append(asked),
    )
    tab.on("pageerror", lambda error: faults.append(error))
    tab.emulate_media(media="null")
    open_page(tab, published.as_uri())
    yield tab
    assert faults == []
