"""The manual's own recipe for nginx, on loopback."""

import io
import socket
import ssl

import httpx
import pytest
from PIL import Image

from onemore.formats import documents, picture_limits
from onemore.storage import importing
from tests.network.proxy import free_port, nginx
from tests.programs import require
from tests.web.serving import make_campaign, serving_here

OURS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
OURS.check_hostname, OURS.verify_mode = False, ssl.CERT_NONE  # the test makes the certificate

LARGEST = {
    "/page/campaigns/import": importing.MAX_BYTES,
    "/page/maps/look": documents.MAX_BYTES,
    "/page/maps/add": documents.MAX_BYTES,
    "/page/journal/picture": picture_limits.MAX_BYTES,
}


@pytest.fixture
def port():
    require("Play through a proxy", ("nginx",), ("openssl",))
    return free_port()


@pytest.fixture
def server(tmp_path, port):
    path = make_campaign(tmp_path / "c.onemore", "pulque", "sample")
    with (
        serving_here(path, public_url=f"https://127.0.0.1:{port}") as server,
        nginx(tmp_path, port, server.port),
    ):
        yield server


def ask(url, method="GET", **more):
    return httpx.request(method, url, verify=OURS, trust_env=False, timeout=30, **more)


def test_a_link_with_a_slash_after_it_stays_on_https(server):
    table = server.table
    for link in (table.join_url, table.gm_url, f"{table.public_url}/room/{table.room_token}"):
        assert ask(f"{link}/").status_code == 200


def test_no_token_is_logged_while_the_table_is_down(tmp_path, port):
    with nginx(tmp_path, port, free_port()):
        for path in ("gm/hush-1", "join/hush-2/", "room/hush-3", "Room/hush-4", "play"):
            assert ask(f"https://127.0.0.1:{port}/{path}").status_code == 502
    log = (tmp_path / "error.log").read_text()
    assert "/play" in log and "hush" not in log


@pytest.mark.parametrize("path", [*LARGEST, "/page/begin", "/api/commands"])
def test_a_stranger_is_turned_away_before_their_body_is_stored(server, port, path):
    with OURS.wrap_socket(socket.create_connection(("127.0.0.1", port), 10)) as line:
        head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: 150000000\r\n"
        line.sendall(f"{head}\r\n".encode() + bytes(1000))
        assert line.recv(100).startswith(b"HTTP/1.1 401")


@pytest.mark.parametrize("path", LARGEST)
def test_the_proxy_lets_in_the_largest_upload(server, port, path):
    with OURS.wrap_socket(socket.create_connection(("127.0.0.1", port), 10)) as line:
        head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {LARGEST[path]}"
        line.sendall(f"{head}\r\n\r\n".encode() + bytes(1000))
        assert line.recv(100).startswith(b"HTTP/1.1 401")  # the table's answer, and not a 413


def test_a_large_map_gets_through(server):
    server.do("adventure start")
    Image.new("RGB", (2000, 2000)).save(scan := io.BytesIO(), "PNG", compress_level=0)
    address = f"{server.table.public_url}/page/maps/add?key=1&name=scan.png"
    headers = {"Authorization": f"Bearer {server.gm}"}
    assert ask(address, "POST", headers=headers, content=scan.getvalue()).json()["ok"]


def test_the_gms_large_upload_gets_through(server):
    headers = {"Authorization": f"Bearer {server.gm}"}
    body = b'{"rules": "pulque"' + b" " * 5_000_000 + b"}"
    answer = ask(f"{server.table.public_url}/page/begin", "POST", headers=headers, content=body)
    assert "begun already" in answer.json()["error"]
