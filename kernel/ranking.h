// For analysis: the best few turns that really differ, and how play goes on after a move.
#pragma once
#include "search.h"

// The best turns of one round, as indexes into the seat's turns. No two are of a kind.
typedef struct {
    int count, room;
    int best[MOST_TURNS];
} Ranking;

// How many turns of the Night follow this one. A card in play already counts as a turn taken.
static int turns_after(const State *s) { return DAWN_TURN - turn_of(s) - (s->source != IN_A_CARD); }

// To be told to recruit in three ways teaches no more than to be told once.
static bool of_a_kind(const Turn *a, const Turn *b) {
    return same_idea(a, b) || (a->steps[0].verb == RECRUIT && b->steps[0].verb == RECRUIT);
}

// The place that the turn must win: that of one of its kind, or else the last or a free one.
static int place_to_win(const Ranking *ranking, const Turns *turns, int index) {
    for (int at = 0; at < ranking->count; at++)
        if (of_a_kind(&turns->best[ranking->best[at]], &turns->best[index])) return at;
    return least(ranking->count, ranking->room - 1);
}

static void move_to_front(int *order, int index) {
    int at = 0;
    while (order[at] != index) at++;
    for (; at > 0; at--) order[at] = order[at - 1];
    order[0] = index;
}

// Tries the turns in `order`, and moves the best to its front for the next round.
static Ranking rank_once(const Turns *turns, Node *roots, int *order, const State *s, Round round,
                         int room) {
    Ranking ranking = {.room = room};
    int tried = round.depth <= 1 ? turns->count : ROOT_FACTOR * round.width + 2 * room;
    for (int i = 0; i < least(tried, turns->count); i++) {
        int index = order[i], at = place_to_win(&ranking, turns, index);
        float to_beat = at < ranking.count ? roots[ranking.best[at]].merit : -BEYOND;
        float merit = merit_ahead(&roots[index], s, actor_of(s), round, (Window){to_beat, BEYOND});
        if (merit <= to_beat) continue;
        roots[index].merit = merit;
        if (at == ranking.count) ranking.count++;
        for (; at > 0 && roots[ranking.best[at - 1]].merit < merit; at--)
            ranking.best[at] = ranking.best[at - 1];
        ranking.best[at] = index;
        move_to_front(order, index);
    }
    for (int at = ranking.count - 1; at >= 0; at--) move_to_front(order, ranking.best[at]);
    return ranking;
}

// Keeps the best `room` of the turns, by the last round that was finished. Returns how many were.
static int rank(Turns *turns, const State *s, int room) {
    Node *roots = plant(turns);
    int order[MOST_TURNS];
    for (int i = 0; i < turns->count; i++) order[i] = i;
    Round round = {0, FIRST_WIDTH};
    Ranking ranking = rank_once(turns, roots, order, s, round, room);
    // A round costs more than the one before it, and is of no use unless it is finished.
    int rounds = 0;
    for (int spent = 0; budget > spent && next_round(turns_after(s), &round); rounds++) {
        int before = budget;
        Ranking next = rank_once(turns, roots, order, s, round, room);
        if (budget <= 0) break;
        ranking = next;
        spent = before - budget;
    }
    Turns all = *turns;
    turns->count = ranking.count;
    for (int at = 0; at < ranking.count; at++) turns->best[at] = all.best[ranking.best[at]];
    return rounds;
}

// Searches on from the outcome of a move from `s`, for up to `rounds` rounds, and returns how many
// were finished. If all were, `line` has the move's merit and then each best turn in reply.
static int foresee(const State *s, State *outcome, int rounds, Turns *line) {
    int seat = actor_of(s), finished = 0;
    close_week(outcome);
    float merit = sign_for(seat) * value_of(outcome);
    Node move = {.look = merit, .threat = -BEYOND};
    Round round = {0, FIRST_WIDTH};
    for (; finished < rounds && next_round(turns_after(s), &round); finished++) {
        merit = merit_ahead(&move, outcome, seat, round, WIDE_OPEN);
        if (budget <= 0) break;
    }
    line->count = 0;
    for (const Node *node = &move;; node = &nodes[node->replies]) {
        Turn *turn = &line->best[line->count++];
        copy_turn(node, turn);
        turn->merit = merit;
        if (!node->reply_count) return finished;
    }
}
