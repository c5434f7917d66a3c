"""A bot on loopback whose answers a test decides."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class FakeBot:
    """`answer(request)` gives a table, raw bytes, or a status with headers."""

    def __init__(self, answer):
        self.requests = requests = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                requests.append((self.path, None))
                self.reply({"apiversion": "1"})

            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                requests.append((self.path, body))
                self.reply(answer(body) if "/move" in self.path else b"ok")

            def reply(self, given):
                status, headers, body = (*given, b"") if type(given) is tuple else (200, {}, given)
                with suppress(OSError):
                    self.send_response(status)
                    for header in headers.items():
                        self.send_header(*header)
                    self.end_headers()
                    self.wfile.write(body if type(body) is bytes else json.dumps(body).encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def bodies(self, path):
        return [body for asked, body in self.requests if asked == path]

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def circling(request):
    return {"move": ("up", "right", "down", "left")[request["turn"] % 4]}
