"""Serves a directory on a free loopback port, each answer after a delay. Prints the port.

Further arguments are paths that take four seconds.
"""

import asyncio
import sys
from pathlib import Path


async def main(root: Path, delay: float, slow: list[str]) -> None:
    answers = {}
    for file in root.rglob("*.*"):
        kind = "text/html" if file.suffix == ".html" else "text/plain"
        body = file.read_bytes()
        head = f"HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
        answers["/" + file.relative_to(root).as_posix().removesuffix("index.html")] = head.encode() + body
    missing = b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"
    loop = asyncio.get_running_loop()

    class Connection(asyncio.Protocol):
        def connection_made(self, transport):
            self.transport = transport

        def data_received(self, data):
            path = data.split()[1].decode()
            loop.call_later(4 if path in slow else delay, self.transport.write, answers.get(path, missing))

    server = await loop.create_server(Connection, "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), float(sys.argv[2]), sys.argv[3:]))
