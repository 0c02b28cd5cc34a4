"""Who is answered at all, and how much they may send."""

import socket
from contextlib import ExitStack, suppress

import pytest

from engine.events import UseCard
from tableside.frontends.web import connections
from tableside.frontends.web.backup_routes import PIECE_BYTES
from tableside.frontends.web.bodies import SMALL_BODY_BYTES
from tableside.frontends.web.deck_routes import CARD_BYTES
from tableside.text_files import MOST_DECK_BYTES
from tests.tableside.frontends.web.party import PATIENCE, PLAYERS, wait_for


def connect(party, source="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", party.port), PATIENCE, (source, 0))


def is_hung_up_on(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionResetError:
        return True


def open_connections(party):
    return len(party.server._running[1].server_state.connections)


def test_it_listens_on_loopback_unless_given_a_host(party):
    (listener,) = wait_for(lambda: getattr(party.server._running[1], "servers", None))
    assert [one.getsockname() for one in listener.sockets] == [("127.0.0.1", party.port)]


@pytest.mark.parametrize("token", [None, "made-up"])
def test_everything_but_the_pairing_page_needs_pairing(party, token):
    stranger, routes = party.stranger(), party.routes
    stranger.token = token
    assert {("GET", "/api/state"), ("GET", "/ui/qr.svg"), ("GET", "/tv")} < set(routes)
    odd = [("GET", path) for path in ("/nowhere", "/pair/", "/pair/../api/state", "//pair")]
    for method, path in routes + odd:
        if path != "/pair":
            assert stranger.send(method, path, "{}").status == 401, path
    assert stranger.get("/pair").status == 200


def test_an_unpaired_browser_gets_the_pairing_page_which_gives_nothing_away(party):
    answer = party.stranger().get("/tv", {"Accept": "text/html"})
    assert answer.status == 401
    assert answer.body == party.stranger().get("/pair").body
    party.do(UseCard("Dick 5"))
    party.ask(lambda _: party.server.invitation.unpair_everybody())
    assert answer.body == party.stranger().get("/pair").body
    assert f">{PLAYERS[0]}".encode() not in answer.body


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_other_origins_are_refused_even_when_paired(party, headers):
    ann, step = party.phone("Ann"), party.step
    assert ann.post("/api/input", ann.input_for("Draw a dick", "Dick 5"), headers).status == 403
    assert party.step == step
    for method, path in party.routes:
        answer = ann.send(method, path, "{}", headers)
        assert answer.status == 403, path
        assert "Access-Control-Allow-Origin" not in answer.headers


def test_its_own_origin_and_a_followed_link_are_let_in(party):
    phone = party.phone()
    assert phone.get("/api/state", {"Origin": party.url}).status == 200
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert phone.get("/", link).status == 200
    assert phone.post("/ui/phones/unpair", {}, link).status == 403


def test_no_post_takes_what_a_form_on_another_site_can_send(party):
    phone = party.phone()
    for method, path in party.routes:
        if method == "POST":
            assert phone.post(path, {}, {"Content-Type": "text/plain"}).status == 415, path


def test_only_the_tables_own_names_are_taken_as_the_host(party):
    phone, name = party.phone(), socket.gethostname().partition(".")[0]
    for host in ("elsewhere.invalid", "localhost.elsewhere.invalid", "127.0.0.1@a.invalid", ""):
        for path in ("/pair", "/api/state"):
            assert phone.get(path, {"Host": host}).status == 421, host
    for host in ("127.0.0.1", "LocalHost", "localhost.", f"{name}.local"):
        assert phone.get("/api/state", {"Host": f"{host}:{party.port}"}).status == 200, host


def test_the_names_that_routers_give_and_those_in_the_settings_are_taken(throw_party):
    party = throw_party(names=["Games.Example.org", " http://den.test:8080/ "])
    phone, name = party.phone(), socket.gethostname().partition(".")[0]
    at_home = [f"{name}.{domain}" for domain in ("lan", "fritz.box", "home.arpa", "localdomain")]
    for host in (*at_home, "games.example.org", "den.test"):
        assert phone.get("/api/state", {"Host": f"{host}:{party.port}"}).status == 200, host
    for host in ("other.lan", f"{name}.lan.example.org", "example.org"):
        assert phone.get("/api/state", {"Host": host}).status == 421, host


def test_a_browser_that_uses_another_name_gets_a_page_with_the_remedy(party):
    answer = party.stranger().get("/tv", {"Host": "elsewhere.invalid", "Accept": "text/html"})
    assert (answer.status, answer.headers.get_content_type()) == (421, "text/html")
    assert b"web_names" in answer.body
    assert party.url.encode() not in answer.body


def test_every_answer_forbids_framing_sniffing_and_foreign_scripts(party):
    for answer in (
        party.stranger().get("/pair"),
        party.phone().get("/"),
        party.stranger().get("/"),
    ):
        policy = answer.headers["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert answer.headers["X-Content-Type-Options"] == "nosniff"


def test_only_the_pages_own_files_are_served(party):
    phone = party.phone()
    for path in ("/static/../server.py", "/static/%2e%2e/server.py", "/static/", "/static/%00"):
        assert phone.get(path).status == 404, path


def test_every_body_is_bounded(party):
    phone = party.phone()
    for method, path in party.routes:
        if method == "POST":
            most = MOST_DECK_BYTES if path in ("/ui/deck", "/ui/deck.csv") else SMALL_BODY_BYTES
            most = CARD_BYTES if path == "/ui/deck/card" else most
            kind = {"Content-Type": "text/csv"} if path.endswith(".csv") else {}
            if path == "/ui/restore/piece":
                most, kind = PIECE_BYTES, {"Content-Type": "application/zip"}
            assert phone.send(method, path, b" " * (most + 1), kind).status == 413, path


def test_a_body_with_no_stated_length_is_bounded_too(party):
    head = b"POST /pair HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    chunk = b"%x\r\n%s\r\n" % (SMALL_BODY_BYTES, b" " * SMALL_BODY_BYTES)
    with connect(party) as connection:
        connection.sendall(head + b"Transfer-Encoding: chunked\r\n\r\n" + chunk * 2)
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_endless_headers_are_cut_off(party):
    with connect(party) as connection, suppress(ConnectionError):
        connection.sendall(b"GET /pair HTTP/1.1\r\nX: " + b"x" * 100_000)
        assert connection.recv(12) == b"HTTP/1.1 400"
    assert party.stranger().get("/pair").status == 200


def test_connections_are_bounded_for_each_address_and_in_all(party, monkeypatch):
    monkeypatch.setattr(connections, "MOST_FROM_ONE_ADDRESS", 2)
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 3)
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 2 * PATIENCE)
    with ExitStack() as held:
        *_, third = (held.enter_context(connect(party, "127.0.0.2")) for _ in range(3))
        assert is_hung_up_on(third)
        assert party.stranger().get("/pair").status == 200
        wait_for(lambda: open_connections(party) == 2)
        held.enter_context(connect(party, "127.0.0.3"))
        assert is_hung_up_on(held.enter_context(connect(party, "127.0.0.4")))
    wait_for(lambda: not open_connections(party))
    assert party.stranger("127.0.0.2").get("/pair").status == 200


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET /pair HTTP/1.1\r\nHost: loc",
        b"POST /pair HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        b"Content-Length: 99\r\n\r\n{",
    ],
    ids=["nothing", "half the headers", "half the body"],
)
def test_a_request_that_never_ends_is_hung_up_on(party, monkeypatch, sent):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.1)
    with connect(party) as connection:
        with suppress(ConnectionError):
            connection.sendall(sent)
        assert is_hung_up_on(connection)


def test_a_page_that_stops_reading_is_dropped_and_holds_up_nobody(party, monkeypatch):
    stalled, views = party.phone(), party.phone().views()
    next(views)
    with stalled.open("GET", "/ui/stream"):
        wait_for(lambda: open_connections(party) == 2)
        monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.2)
        for count in range(500):
            notice = f"{count} {'.' * 50_000}"  # soon fills the buffers
            dropped = open_connections(party) == 1
            party.ask(lambda table, notice=notice: table.announce(notice))
            next(view for view in views if view["table"]["notice"] == [notice])
            if dropped:
                return
    pytest.fail("it was never dropped")
