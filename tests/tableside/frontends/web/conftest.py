import threading
from contextlib import closing, contextmanager

import pytest

from tableside.frontends.web import broadcast, confirming, table_access
from tests.tableside.app.test_serve import serve as serve
from tests.tableside.frontends.web import engines
from tests.tableside.frontends.web.party import PATIENCE, Party
from tests.tableside.frontends.web.person import Person


@pytest.fixture
def throw_party(tmp_path):
    thrown = []

    def throw(game=None, folder=tmp_path, **arrangement):
        thrown.append(Party(folder, game, **arrangement))
        return thrown[-1]

    yield throw
    for party in thrown:
        party.stop()


@pytest.fixture
def party(throw_party):
    return throw_party("sits")


@pytest.fixture
def hold_up():
    @contextmanager
    def hold_up(party):
        """The table takes nothing until the block ends, and then all that came, in order."""
        done = threading.Event()
        party.loop.ask(lambda _: done.wait(PATIENCE))
        try:
            yield
        finally:
            done.set()

    return hold_up


@pytest.fixture(autouse=True)
def a_patient_server(monkeypatch):
    """On a busy machine it must not give up on the table, nor on a question or a notice."""
    monkeypatch.setattr(table_access, "PATIENCE_SECONDS", PATIENCE)
    monkeypatch.setattr(confirming, "PATIENCE_SECONDS", 10 * PATIENCE)
    monkeypatch.setattr(broadcast, "NOTICE_SECONDS", 10 * PATIENCE)


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    from tests.tableside.frontends.web.browser import CHROMIUM, launch

    if not CHROMIUM:
        engines.missing("chromium")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def screens(browser):
    from tests.tableside.frontends.web.browser import Screens

    screens = Screens(browser)
    yield screens
    screens.close()
    assert not screens.errors


@pytest.fixture(scope="package")
def chromium(browser):
    with closing(engines.Chromium(browser)) as engine:
        yield engine


@pytest.fixture(scope="package")
def firefox68(tmp_path_factory):
    with closing(engines.old_firefox(tmp_path_factory.mktemp("firefox"))) as engine:
        yield engine


@pytest.fixture(scope="package")
def webkit(tmp_path_factory):
    with closing(engines.webkit(tmp_path_factory.mktemp("webkit"))) as engine:
        yield engine


@pytest.fixture(params=engines.ENGINES)
def person(request, throw_party):
    """It needs `throw_party` so that it leaves before the party stops."""
    person = Person(request.getfixturevalue(request.param))
    yield person
    assert not person.leaves()


@pytest.fixture(autouse=True)
def no_request_crashes(caplog):
    yield
    crashes = [r for r in caplog.get_records("call") if r.name.startswith(("uvicorn", "asyncio"))]
    assert not crashes, crashes[0].exc_text or crashes[0].message
