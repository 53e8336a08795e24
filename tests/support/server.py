"""A loopback server whose answers a test scripts by path."""

import socket
import struct
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


def reply(status=200, body="", content_type="text/html", **headers):
    """A header's name has underscores for dashes, and a list of values makes a line of each."""
    data = body.encode() if isinstance(body, str) else body

    def answer(request):
        request.send_response(status)
        for name, values in {"Content_Type": content_type, "Content_Length": len(data), **headers}.items():
            for value in values if isinstance(values, list) else [values]:
                request.send_header(name.replace("_", "-"), str(value))
        request.end_headers()
        request.wfile.write(data)

    return answer


def redirect(location, status=301):
    return reply(status, Location=location)


def reset(request):
    request.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    request.connection.close()
    request.close_connection = True


def endless(chunk, pause=0, content_type="text/html"):
    def answer(request):
        request.send_response(200)
        request.send_header("Content-Type", content_type)
        request.end_headers()
        while True:
            request.wfile.write(chunk)
            time.sleep(pause)

    return answer


def in_turn(*answers):
    """Each answer once, and the last from then on."""
    waiting = list(answers)
    return lambda request: (waiting.pop(0) if len(waiting) > 1 else waiting[0])(request)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.requests.append(Request(self))
        with suppress(OSError):
            self.server.answer_for(unquote(urlsplit(self.path).path))(self)

    def log_message(self, *_):
        pass


class Request:
    def __init__(self, handler):
        self.path, self.headers, self.time = handler.path, handler.headers, time.monotonic()


class Server(ThreadingHTTPServer):
    """`routes` holds an answer or a body for each path; a file's name will do for its path."""

    request_queue_size = 128

    def __init__(self, routes, tls=None, address="127.0.0.1"):
        super().__init__((address, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes, self.requests, self.otherwise = dict(routes), [], reply(404)
        self.origin = f"{'https' if tls else 'http'}://{address}:{self.server_port}"
        self.url = self.origin + "/"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def answer_for(self, path):
        name = path[1:] + "index.html" * path.endswith("/")
        found = self.routes.get(path, self.routes.get(name, self.otherwise))
        if callable(found):
            return found
        return reply(200, found, "text/html" if name.endswith(".html") or "." not in name else "text/plain")

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def handle_error(self, *_):
        pass
