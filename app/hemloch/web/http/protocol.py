"""uvicorn's HTTP protocol, with an end for streams, stalled readers and endless headers."""

import asyncio
from typing import Final

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEAD_BYTES: Final = 64 * 1024
STALL_SECONDS: Final = 60


class Http(HttpToolsProtocol):
    _head: int | None = None
    _stall: asyncio.TimerHandle | None = None

    def on_message_begin(self) -> None:
        self._head = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head is not None:
            self._head += len(data)
            if self._head > HEAD_BYTES and not self.transport.is_closing():
                self.send_400_response("The request's headers are too large.")

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall = self.loop.call_later(STALL_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall:
            self._stall.cancel()

    def shutdown(self) -> None:
        """uvicorn waits for every response to end, and a stream never would by itself."""
        self.app_state["runtime"].topics.close()
        if self.transport.get_write_buffer_size():
            self.transport.abort()
        else:
            super().shutdown()
