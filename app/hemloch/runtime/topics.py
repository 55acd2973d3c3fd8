"""What streams listen on. A topic is a kind and an id, such as a match's."""

import asyncio
import time
from itertools import chain
from typing import TypeAlias

Topic: TypeAlias = tuple[str, str]


def match_topic(match_id: str) -> Topic:
    return "match", match_id


def owner_topic(tag: str) -> Topic:
    """Woken when any match of a browser or a player changes."""
    return "owner", tag


def league_topic(league_id: str) -> Topic:
    return "league", league_id


def projector_topic(league_id: str) -> Topic:
    """Woken once a second at most, when a league or one of its latest matches has changed."""
    return "projector", league_id


class Listener:
    """It holds a flag, not a queue, so a slow reader costs nothing."""

    __slots__ = ("_changed", "_waiter", "_woken", "changed_at", "ended")

    def __init__(self, ended: bool) -> None:
        self._waiter: asyncio.Future[None] | None = None
        self._woken = self._changed = False
        self.ended, self.changed_at = ended, time.perf_counter()

    def wake(self, changed: bool = True) -> None:
        self._woken, self._changed = True, self._changed or changed
        if changed:
            self.changed_at = time.perf_counter()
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
        self._of_player: dict[str, set[Listener]] = {}

    def __contains__(self, topic: Topic) -> bool:
        return topic in self._listeners

    def ids(self, kind: str) -> list[str]:
        return [id_ for its_kind, id_ in self._listeners if its_kind == kind]

    def listen(self, topic: Topic, player_id: str = "") -> Listener:
        self._listeners.setdefault(topic, []).append(listener := Listener(ended=self._closed))
        if player_id:
            self._of_player.setdefault(player_id, set()).add(listener)
        self.listening += 1
        return listener

    def leave(self, topic: Topic, listener: Listener, player_id: str = "") -> None:
        if player_id:
            self._of_player[player_id].remove(listener)
            if not self._of_player[player_id]:
                del self._of_player[player_id]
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

    def end_for_player(self, player_id: str) -> None:
        """End a player's streams after a sign-out. Devices that are still signed in reconnect."""
        for listener in self._of_player.get(player_id, ()):
            listener.end()

    def close(self) -> None:
        """End every stream, as the server is stopping."""
        if not self._closed:
            self._closed = True
            for listener in chain.from_iterable(self._listeners.values()):
                listener.end()
