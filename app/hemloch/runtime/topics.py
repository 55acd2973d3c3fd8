"""What streams listen on. A topic is a kind and an id, such as a match's."""

import asyncio
from itertools import chain
from typing import TypeAlias

Topic: TypeAlias = tuple[str, str]


def match_topic(match_id: str) -> Topic:
    return "match", match_id


class Listener:
    """It holds a flag, not a queue, so a slow reader costs nothing."""

    __slots__ = ("_changed", "_waiter", "_woken", "ended")

    def __init__(self, ended: bool) -> None:
        self._waiter: asyncio.Future[None] | None = None
        self._woken = self._changed = False
        self.ended = ended

    def wake(self, changed: bool = True) -> None:
        self._woken, self._changed = True, self._changed or changed
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def end(self) -> None:
        self.ended = True
        self.wake()

    async def woken(self) -> bool:
        """Wait for a wake, and say whether the topic has changed."""
        if not self._woken:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        changed, self._woken, self._changed, self._waiter = self._changed, False, False, None
        return changed


class Topics:
    def __init__(self) -> None:
        self.listening = 0
        self._closed = False
        self._listeners: dict[Topic, list[Listener]] = {}

    def __contains__(self, topic: Topic) -> bool:
        return topic in self._listeners

    def ids(self, kind: str) -> list[str]:
        return [id_ for its_kind, id_ in self._listeners if its_kind == kind]

    def listen(self, topic: Topic) -> Listener:
        self._listeners.setdefault(topic, []).append(listener := Listener(ended=self._closed))
        self.listening += 1
        return listener

    def leave(self, topic: Topic, listener: Listener) -> None:
        self.listening -= 1
        self._listeners[topic].remove(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]

    def wake(self, topic: Topic) -> None:
        for listener in self._listeners.get(topic, ()):
            listener.wake()

    def end(self, topic: Topic) -> None:
        for listener in self._listeners.get(topic, ()):
            listener.end()

    def close(self) -> None:
        """End every stream, as the server is stopping."""
        if not self._closed:
            self._closed = True
            for listener in chain.from_iterable(self._listeners.values()):
                listener.end()
