"""Running the application on uvicorn."""

import asyncio
import math
import signal
import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import current_thread, main_thread

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from fatelog.engine.api import Malformed, Store

from . import limits
from .app import create_app
from .state import Options, ServerState

_WORKERS = 12
"""Threads. Fewer than a store has connections, so that none waits for one."""
_GRACE_SECONDS = 10


class Server(uvicorn.Server):
    """It is listening once it is made, and answers once it is `run`."""

    def __init__(self, store: Store, options: Options) -> None:
        self.socket = _listen(options)
        self.state = ServerState(
            store, options, options.url or _address(options.host, self.socket.getsockname()[1])
        )
        config = uvicorn.Config(
            create_app(self.state),
            http=_Impatient,
            ws="none",
            lifespan="on",
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,  # longer than a proxy keeps an idle connection
            timeout_graceful_shutdown=_GRACE_SECONDS,
            h11_max_incomplete_event_size=limits.BODY_BYTES,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_WORKERS))
        await super().startup([self.socket])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.state.streams.close()  # uvicorn waits for responses to end, and a stream never does.
        await super().shutdown([self.socket])

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """As uvicorn's, which goes on to raise the signal again and so would skip closing the store."""
        numbers = _stop_signals() if current_thread() is main_thread() else []
        before = {number: signal.signal(number, self.handle_exit) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


class _Impatient(H11Protocol):
    """Cuts off a client that has stopped reading. Closing would wait for it to take what is buffered."""

    _cut: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._require_progress(math.inf)

    def _require_progress(self, before: float) -> None:
        """A slow link may take long over a large page, and is cut off only if it takes none of it."""
        if 0 < (waiting := self.transport.get_write_buffer_size()) < before:
            self._cut = self.loop.call_later(limits.STALL_SECONDS, self._require_progress, waiting)
        else:
            self.transport.abort()

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._cut:
            self._cut.cancel()


def _stop_signals() -> list[signal.Signals]:
    """Also a closed terminal and Ctrl-Break, where there are such, unless `nohup` has said to ignore them."""
    others = [getattr(signal, name) for name in ("SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    return [
        signal.SIGINT,
        signal.SIGTERM,
        *(each for each in others if signal.getsignal(each) != signal.SIG_IGN),
    ]


def _listen(options: Options) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in options.host else socket.AF_INET
        listener = socket.create_server((options.host, options.port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        message = f"fatelog cannot listen on {options.host}, port {options.port}: {cause}."
        raise Malformed("cannot_listen", message, "Choose another --host or --port.") from None
    # Connections inherit this. Without it, a small event can wait 40 ms for the one before to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::", ""):
        host = socket.gethostname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
