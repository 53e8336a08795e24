"""A real nginx with its default handling of files, on a free loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
_CONFIG = """
{user}
daemon off;
pid {work}/pid;
error_log {work}/log crit;
events {{}}
http {{
    access_log off;
    client_body_temp_path {work}; proxy_temp_path {work}; fastcgi_temp_path {work};
    uwsgi_temp_path {work}; scgi_temp_path {work};
    types {{ text/html html htm; application/xhtml+xml xhtml; text/xml xml; text/plain txt; }}
    default_type application/octet-stream;
    server {{ listen 127.0.0.1:{port}; root "{root}"; {more} }}
}}
"""


@contextmanager
def nginx(root, more=""):
    """Yields the address at which it serves `root`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as work:
        # Started by root, its workers would become a user who cannot read a private temporary folder.
        user = "user root;" if os.geteuid() == 0 else ""
        config = Path(work, "nginx.conf")
        config.write_text(
            _CONFIG.format(user=user, work=work, port=port, more=more, root=Path(root).resolve())
        )
        process = subprocess.Popen([NGINX, "-e", f"{work}/log", "-c", config])
        try:
            while not Path(work, "pid").exists():
                assert process.poll() is None, Path(work, "log").read_text()
                time.sleep(0.01)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()
            process.wait()
