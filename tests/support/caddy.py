"""A real Caddy that serves files on a free loopback port, and logs each request."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

CADDY = os.environ.get("CADDY") or shutil.which("caddy")
_CONFIG = """
{{
    admin off
    auto_https off
}}
http://:{port} {{
    bind 127.0.0.1
    root * "{root}"
    file_server
    log {{
        output file "{log}"
    }}
}}
"""


@contextmanager
def caddy(root, log):
    """Yields the address at which it serves `root`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as work:
        config = Path(work, "Caddyfile")
        config.write_text(_CONFIG.format(port=port, root=Path(root).resolve(), log=Path(log).resolve()))
        process = subprocess.Popen(
            [CADDY, "run", "--config", config, "--pidfile", f"{work}/pid"],
            env={"XDG_DATA_HOME": work, "XDG_CONFIG_HOME": work},
        )
        try:
            while not Path(work, "pid").exists() or not _is_listening(port):
                assert process.poll() is None
                time.sleep(0.01)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()
            process.wait()


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
