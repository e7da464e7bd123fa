"""The public routes, as another program would use them."""

import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support import shell
from tests.web.serving import Server


def heard(listener):
    return json.loads(listener.recv(10))


def test_a_command_answers_as_it_does_in_the_shell(serve):
    server = serve("attrition", "sample")
    answer = server.post("save Ana dex --dice 18")
    assert answer.status_code == 200
    assert answer.json()["log"] == ["Ana saves on Dex 14: 18 fails."]
    assert [(one["who"], one["ask"]) for one in answer.json()["pending"]] == [("Ana", "more")]
    for line, code in [("save Nobody", "unknown"), ("sav", "malformed"), ("lunch all", "illegal")]:
        refused = server.post(line)
        assert (refused.status_code, refused.json()["code"]) == (422, code)
    state, shown = server.state(), server.do("show")["result"]
    assert {key: state[key] for key in shown} == shown
    assert state["log"][-1] == "Ana saves on Dex 14: 18 fails."
    assert "60% to pass" in state["pending"][0]["advice"]["options"]["yes"]
    assert server.do("pending")["pending"] == state["pending"]


def test_no_command_touches_a_file(serve, tmp_path):
    server, target = serve("pulque"), tmp_path / "out.csv"
    for line in (f"table export marks {target}", f"table read {server.path}", "serve", "play"):
        assert "not here" in server.post(line).json()["error"]
    assert not target.exists()


def test_seats(serve):
    server = serve("attrition", "sample", "monster Orc --hd 1")
    join, ana = server.links["join_token"], server.sit("ana")

    def take(name, token=join):
        return server.request("POST", "/api/seats", token, json={"character": name}).status_code

    assert [take("Ana"), take("Orc"), take("Zed"), take("Mo", ana)] == [409, 422, 422, 403]
    assert server.state(ana)["yours"] == ["Ana"]
    assert server.post("save Ana dex --dice 3", ana).status_code == 200
    server.do("time 1 round")
    for line in ("save Bram", "time 1 turn", "set Ana level=9", "undo", "roll d6 --secret"):
        assert server.post(line, ana).status_code == 403, line
    assert server.post("roll d6", join).status_code == 403


def test_a_freed_seat_and_a_renewed_link_stop_working(serve):
    server = serve("attrition", "sample")
    ana, bram = server.sit("Ana"), server.sit("Bram")
    with server.listen(ana) as listener:
        heard(listener)
        assert server.request("POST", "/page/free", bram, json={"seat": 1}).status_code == 403
        server.request("POST", "/page/free", json={"seat": 1})
        with pytest.raises(ConnectionClosed, match="freed"):
            heard(listener)
    assert server.post("roll d6", ana).status_code == 401
    assert server.sit("Ana") != ana
    server.request("POST", "/page/renew")
    assert server.request("GET", "/api/state", server.links["join_token"]).status_code == 401
    assert server.post("roll d6", bram).status_code == 200


def test_a_key_acts_once_and_links_and_seats_outlive_a_kill(serve):
    server = serve("attrition", "sample")
    ana, links = server.sit("Ana"), server.links
    first = server.post("hurt Ana 1d4", key="k").json()
    assert server.post("hurt Ana 1d4", key="k").json() == first
    con = server.sheet("Ana")["stats"]["con"]
    server.kill()
    assert server.start().links == links
    for line in ("hurt Ana 1d4", "heal Ana 9", "nonsense"):
        assert server.post(line, key="k").json() == first
    assert server.sheet("Ana")["stats"]["con"] == con < 10
    assert server.post("roll d6", ana, key="k").json()["result"].keys() == {"total"}


def test_changes_at_once_all_count_and_each_is_heard_past_a_stalled_listener(serve):
    server = serve("attrition", "sample", "monster Ox --hd 1 --hp 999 --count 100")
    small = socket.create_connection(("127.0.0.1", server.port))
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)

    def client(_):
        with httpx.Client(headers={"Authorization": f"Bearer {server.gm}"}, timeout=60) as http:
            for _ in range(25):
                http.post(f"{server.url}/api/commands", json={"line": "hurt 'Ox 1' 1"})

    with (
        server.listen(sock=small, max_queue=1, close_timeout=0),
        server.listen() as listener,
        ThreadPoolExecutor(8) as pool,
    ):
        hp = [heard(listener)["monsters"][0]["hp"]]
        giving = pool.map(client, range(8))
        hp += [heard(listener)["monsters"][0]["hp"] for _ in range(200)]
        list(giving)
    assert hp == list(range(999, 798, -1))


def test_a_command_from_the_shell_is_heard(serve):
    server = serve("attrition", "sample")
    with server.listen(server.sit("Mo")) as listener:
        assert heard(listener)["clock"] == 0
        server.sit("Ana")
        assert shell(server.path, "time", "3", "rounds").returncode == 0
        assert heard(listener)["clock"] == 3


def test_links_printed_before_there_is_a_campaign_keep_working(serve):
    server = serve()
    links = server.links
    assert server.state()["characters"] == []
    assert "no campaign yet" in server.post("sample").json()["error"]
    server.kill()
    assert server.start().links == links
    assert shell(server.path, "new", "--rules", "pulque").returncode == 0
    server.do("sample")
    server.kill()
    assert server.start().links == links


def test_ctrl_c_stops_it_cleanly_with_a_page_open(tmp_path):
    server = Server(tmp_path / "c.onemore").start()
    try:
        with server.listen() as listener:
            heard(listener)
            server.process.send_signal(signal.SIGINT)
            server.process.wait(20)
    finally:
        server.kill()
    assert server.stderr().strip() == "Stopped. Everything that was answered is saved."


def test_a_busy_port_or_a_wrong_file_gets_one_line(serve, tmp_path):
    server = serve("pulque")
    busy = shell(server.path, "serve", "--port", str(server.port))
    assert (busy.returncode, busy.stderr.count("\n")) == (1, 1)
    assert f"Port {server.port} is busy" in busy.stderr
    (wrong := tmp_path / "notes.txt").write_text("Buy dice. " * 50)
    assert "isn't a campaign" in shell(wrong, "serve", "--port", "0").stderr


def test_the_description_has_the_public_routes(serve):
    described = serve("pulque").request("GET", "/openapi.json", "").json()
    assert {"/api/commands", "/api/state", "/api/seats", "/api/map"} == described["paths"].keys()
    body = described["paths"]["/api/commands"]["post"]["requestBody"]["content"]
    assert body["application/json"]["schema"]["properties"].keys() == {"line", "key"}
