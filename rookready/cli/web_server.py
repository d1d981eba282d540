"""Waitress, with a second address that can be opened and closed while it runs."""

import socket
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import TcpWSGIServer, create_server

from rookready.cli.connections import make_room_for_connections
from rookready.core.jobs.uploads import MAX_UPLOAD_BYTES

#: Enough that a result finds a thread free while a roomful of phones wait for one replay.
_THREADS = 16


class WebServer:
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        room = make_room_for_connections()
        self._port: int = listener.getsockname()[1]
        self._sockets: dict[int, Any] = {}
        self._first: Any = create_server(
            app,
            map=self._sockets,
            sockets=[listener],
            threads=_THREADS,
            ident=None,
            connection_limit=room.connections,
            channel_timeout=room.idle_seconds,
            cleanup_interval=5,
            asyncore_use_poll=True,
            clear_untrusted_proxy_headers=False,  # the app decides which to believe
            # Above the app's own limit, whose refusal is the friendlier one.
            max_request_body_size=2 * MAX_UPLOAD_BYTES,
        )
        self._second: Any = None

    def run(self) -> None:
        self._first.run()

    def listen_also_on(self, host: str) -> str:
        """Move the second address to this host, and give its URL. If that raises, the earlier one stays open."""
        listener = socket.create_server((host, self._port))
        self.stop_listening_also()
        self._in_the_loop(lambda: self._start_second(listener))
        return f"http://{host}:{self._port}"

    def stop_listening_also(self) -> None:
        """Close the second address, and every connection that was made to it."""
        if self._second is not None:
            self._in_the_loop(self._stop_second)

    def _start_second(self, listener: Any) -> None:
        """It shares the first one's loop, threads and limit on connections."""
        self._second = TcpWSGIServer(
            self._first.application,
            self._sockets,
            _sock=listener,
            dispatcher=self._first.task_dispatcher,
            adj=self._first.adj,
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            bind_socket=False,
        )
        # A request that outlasts the closing still wakes the loop, so it needs a trigger that stays open.
        self._second.trigger.close()
        self._second.trigger = self._first.trigger

    def _stop_second(self) -> None:
        wasyncore.dispatcher.close(self._second)  # its own `close` would close the shared trigger too
        for connection in list(self._second.active_channels.values()):
            connection.handle_close()
        self._second = None

    def _in_the_loop(self, work: Callable[[], None]) -> None:
        """Only waitress's own thread may change its sockets. Wait until it has."""
        outcome: Future[None] = Future()

        def run() -> None:
            try:
                work()
            except Exception as error:
                outcome.set_exception(error)
            else:
                outcome.set_result(None)

        self._first.trigger.pull_trigger(run)
        outcome.result()
