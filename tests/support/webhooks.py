"""A stand-in on loopback for ntfy, Discord and Slack, each at its own kind of path."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from hemloch.runtime.ids import new_id

PATHS = {"ntfy": "", "discord": "api/webhooks/123/", "slack": "services/T1/B2/"}


class Channel:
    """`answers` are statuses that are given in turn, and then 200."""

    def __init__(self, origin, service, answers):
        self.secret, self.answers, self.posts = new_id() * 2, list(answers), []
        self.address, self.open = f"{origin}/{PATHS[service]}{self.secret}", threading.Event()
        self.open.set()

    @property
    def titles(self):
        return [it["title"] for it in self.posts]


class WebhookServices:
    def __init__(self):
        channels = self._channels = {}

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                assert self.headers["Content-Type"] == "application/json"
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                path = urlsplit(self.path).path
                channel = channels[body["topic"] if path == "/" else path.rpartition("/")[2]]
                channel.posts.append(body)
                channel.open.wait(60)
                self.send_response(channel.answers.pop(0) if channel.answers else 200)
                self.send_header("Location", self.path)
                self.send_header("Retry-After", "600")
                self.end_headers()
                self.wfile.write(f"About {channel.address}".encode())

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *arguments: None  # a killed server hangs up
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def channel(self, *answers, service="ntfy"):
        channel = Channel(self.origin, service, answers)
        self._channels[channel.secret] = channel
        return channel

    def close(self):
        self._server.shutdown()
        self._server.server_close()
