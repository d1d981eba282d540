"""A local stand-in for the federations' services."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def uscf_member(number, name, rating):
    ratings = [{"ratingSystem": "R", "rating": rating, "isProvisional": True, "gamesPlayed": 9}]
    return {"id": number, "firstName": name.split()[0], "lastName": name.split()[1], "ratings": ratings}


class FederationServer(ThreadingHTTPServer):
    """`replies` maps a path to what it answers in turn; the last answer repeats, and other paths are 404.

    An answer is bytes, JSON data, a status, "hang" or "break off", or a tuple of one of those and headers.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.requests, self.released = {}, [], threading.Event()
        url = f"http://127.0.0.1:{self.server_port}"
        self.environment = {
            "ROOKREADY_FIDE_URL": f"{url}/players_list.zip",
            "ROOKREADY_CFC_URL": f"{url}/cfc",
            "ROOKREADY_USCF_URL": url,
        }
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def server_close(self):
        self.released.set()
        self.shutdown()
        super().server_close()

    def times_asked(self, path):
        return sum(asked == path for asked, _ in self.requests)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        answers = self.server.replies.get(self.path, [404])
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        if answer == "hang":
            self.server.released.wait(30)
            return
        answer, headers = answer if isinstance(answer, tuple) else (answer, {})
        status = answer if isinstance(answer, int) else 200
        body = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body) + 999 * (answer == "break off"), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body)

    def log_message(self, *_):
        pass
