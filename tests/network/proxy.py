"""nginx in front of a table."""

import re
import socket
import subprocess
from contextlib import contextmanager

from tests.programs import find
from tests.support import ROOT
from tests.web.serving import eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def nginx(folder, port, upstream):
    """With the manual's own recipe, on loopback and with a certificate made here."""
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=table"
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([*make.split(), *files], cwd=folder, check=True, capture_output=True)
    manual = (ROOT / "docs" / "remote.md").read_text(encoding="utf-8")
    site = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    site = site.replace(":7420", f":{upstream}").replace(" 443", f" 127.0.0.1:{port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {paths} {site.replace('/etc/ssl/table', str(folder))} }}"
    )
    command = [find(["nginx"]), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as process:
        try:
            eventually((folder / "nginx.pid").exists)
            yield
        finally:
            process.kill()
