"""Finished matches with a review that was made up, so that no test waits for one."""

from contextlib import contextmanager
from itertools import count, islice

from msgspec.structs import replace
from sqlalchemy import delete

from hemloch.bots.analysis import Judgement, Line
from hemloch.bots.review import move_spans
from hemloch.engine import SEATS
from hemloch.engine.lookahead import whole_moves
from hemloch.model.credentials import BOTH
from hemloch.model.review import Review
from hemloch.storage import reviews, schema
from hemloch.storage.connection import open_engine, parse_url, writing
from hemloch.web.http.dependencies import PLAYER_COOKIE
from tests.support.table import StoredMatch, house_match
from tests.support.verdicts import made_up_verdict


def store_review(connection, match_id, play, faulted, skipped=0):
    """The moves that begin at the steps `faulted` are mistakes, if they had an alternative.

    The better move is the first of the others, after `skipped` of them.
    """
    connection.execute(delete(schema.reviews).where(schema.reviews.c.match_id == match_id))
    spans, verdicts = list(move_spans(play)), ()
    for start, end in spans:
        verdict = made_up_verdict(start, end, play.actors[start])
        if start in faulted:
            before, after = play.until(start), play.until(end)
            others = (
                it for it in whole_moves(before.state) if before.after(it).state != after.state
            )
            reply = next((play.steps[a:b] for a, b in spans if a == end), ())
            if better := next(islice(others, skipped, None), None):
                tried = Line(play.steps[start:end], -2.5, (reply,))
                verdict = replace(verdict, judgement=Judgement(tried, Line(better, 0), good=False))
        verdicts += (verdict,)
        reviews.extend(connection, match_id, Review(verdicts, len(spans)), 0)
    return {it.start: it for it in verdicts if it.is_mistake}


@contextmanager
def in_database(server):
    with open_engine(parse_url(server.database_url)) as engine, writing(engine) as connection:
        yield connection


def review_on(server, match_id, play, faulted, skipped=0):
    with in_database(server) as connection:
        return store_review(connection, match_id, play, faulted, skipped)


class PlayedMatch:
    """The visitors `orange` and `blue` have made random moves, and orange has resigned. The first
    `mistakes` moves of each are mistakes; with None there is no review.
    """

    def __init__(self, server, mode="remote", moves=6, mistakes=1):
        whole = next(it for it in map(house_match, count()) if it.first_player == "orange")
        spans = list(move_spans(whole))[:moves]
        stored = StoredMatch(server, whole.until(spans[0][0]), mode)
        self.server, self.id, self.path = server, stored.id, stored.path
        self.play = whole.until(spans[-1][1])
        for start, end in spans:
            assert stored.confirm(whole.actors[start], whole.steps[start:end]).is_redirect
            stored.seq += 1
        self.orange, self.blue = server.client(), server.client()
        for seat, client in zip(SEATS, (self.orange, self.blue), strict=True):
            secret = stored.secrets.get(seat) or stored.secrets[BOTH]
            client.cookies.set(PLAYER_COOKIE, secret, "127.0.0.1")
        assert self.orange.post(f"{self.path}/resign").is_redirect
        if mistakes is not None:
            starts = [it for it, _ in move_spans(self.play)]
            own = ([it for it in starts if self.play.actors[it] == seat] for seat in SEATS)
            faulted = {it for each in own for it in each[:mistakes]}
            self._found = review_on(server, self.id, self.play, faulted)

    def mistakes(self, seat):
        return [it for it in self._found.values() if it.seat == seat]

    def address(self, mistake):
        return f"{self.path}/mistakes/{mistake.start}"

    def change_the_answers(self):
        self._found = review_on(self.server, self.id, self.play, self._found, skipped=5)
