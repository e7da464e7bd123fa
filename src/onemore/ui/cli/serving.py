"""Starting the live table from the shell."""

import asyncio
import errno
import json
import os
import socket
import sys
import webbrowser
from contextlib import closing
from threading import Thread
from urllib.parse import urlsplit

import segno
import uvicorn
from fastapi import FastAPI

from onemore.app import Host
from onemore.errors import Illegal
from onemore.files import shown
from onemore.ui.cli.addresses import lan_addresses
from onemore.ui.cli.shell_host import ShellHost
from onemore.ui.web.app import create_app
from onemore.ui.web.live_table import LiveTable

PORT = 7420
LOOPBACK = "127.0.0.1"


def serve_table(
    host: Host, *, lan: bool, address: str, public_url: str, port: int | None, as_json: bool
) -> None:
    """Serves until stopped. With `lan`, phones are given `address`, or else the likeliest."""
    addresses = dict.fromkeys(filter(None, [address, *lan_addresses()] if lan else []))
    if lan and not addresses:
        raise Illegal("This machine is on no network; join the Wi-Fi, or leave out --lan.")
    with listen("0.0.0.0" if lan else LOOPBACK, PORT if port is None else port) as listener:
        port = listener.getsockname()[1]
        url = f"http://{LOOPBACK}:{port}"
        lan_url, *others = [f"http://{one}:{port}" for one in addresses] or [""]
        shelf = host.shelf if isinstance(host, ShellHost) else None
        table = LiveTable(
            host, url, lan_url, other_urls=tuple(others), public_url=public_url, shelf=shelf
        )
        with closing(table):
            app = create_app(table)
            if as_json:
                links = {"url": table.url, "gm_url": table.gm_url, "join_url": table.join_url}
                tokens = {f"{name}_token": token for name, token in table.links.items()}
                print(json.dumps(links | tokens), flush=True)
            else:
                announce(table, (table.snapshot and table.snapshot.name) or shown(host.path))
                _open_browser(table.gm_url)
            # While odds are being solved, a command gets the interpreter back this soon.
            sys.setswitchinterval(0.0005)
            run(app, listener)


def run(app: FastAPI, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,  # the links' paths hold tokens
        proxy_headers=False,
        server_header=False,
        ws_max_size=1024,
        ws_per_message_deflate=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2,
    )
    # Windows' usual loop stops listening for good if a phone drops while it is being accepted.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(uvicorn.Server(config).serve([listener]))


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Refused if the port is busy or forbidden."""
    try:
        listener = socket.create_server((host, port), backlog=512)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Illegal(
                f"Port {port} is busy, perhaps with another onemore; stop that, or choose another "
                "with --port N."
            ) from None
        why = os.strerror(error.errno or 0)
        raise Illegal(
            f"Can't listen on port {port} ({why}); choose another with --port N."
        ) from None
    # asyncio sets this only on sockets of its own making.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def announce(table: LiveTable, campaign: str) -> None:
    print(f"onemore is at the table, with {campaign}.\n")
    print(f"  The GM's screen (keep it to yourself):\n  {table.gm_url}\n")
    print(f"  The players' link:\n  {table.join_url}\n")
    if table.public_url or table.lan_url:
        segno.make(table.join_url, error="l").terminal(compact=True, border=2)
    if table.public_url:
        print(f"\nThe links work once {table.public_url} is passed on to {table.url}.")
    elif table.lan_url:
        print("\nPlayers on the same Wi-Fi scan that code.")
        if others := ", ".join(urlsplit(url).hostname or url for url in table.other_urls):
            print(f"If it doesn't open, give --address one of this machine's others: {others}")
    else:
        print("Only this machine can join. To let phones in: onemore serve --lan")
    if table.shelf:
        print("Each campaign has its own players' link, under Invite players.")
    if table.trouble:
        print(f"{table.trouble} The GM's link offers any backups.")
    print("Ctrl-C stops.", flush=True)


def _open_browser(url: str) -> None:
    """Opens the URL if there is a desktop; otherwise a text browser would take the terminal."""
    desktop = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if desktop or sys.platform in ("win32", "darwin"):
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
