"""Serves a folder on loopback under a sub-path, as GitHub Pages does, and can hold a download part-way."""

import contextlib
import mimetypes
import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/some/fork/"


class SiteServer(ThreadingHTTPServer):
    """With `paced`, the page is sent only as far as `send_up_to` has allowed."""

    def __init__(self, folder, *, paced=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.requested = []
        self.redirects = {}  # from one path to another; to None, the path is not found
        self.limits = queue.SimpleQueue() if paced else None
        # By default, closing the server would wait for up to half a second.
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def send_up_to(self, length):
        """None sends the rest."""
        self.limits.put(length)

    def server_close(self):
        if self.limits:
            self.send_up_to(None)
        self.shutdown()
        super().server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requested.append(self.path)
        file = self.server.folder / (self.path.partition("?")[0].removeprefix(SUB_PATH) or "index.html")
        if target := self.server.redirects.get(self.path):
            self.send_response(302)
            self.send_header("Location", target)
            self.end_headers()
            return
        if self.path in self.server.redirects or not (self.path.startswith(SUB_PATH) and file.is_file()):
            self.send_error(404)
            return
        content = file.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        sent = 0
        with contextlib.suppress(ConnectionError):
            while file.suffix == ".html" and self.server.limits and (limit := self.server.limits.get()):
                self.wfile.write(content[sent:limit])
                sent = limit
            self.wfile.write(content[sent:])

    def log_message(self, *_):
        pass
