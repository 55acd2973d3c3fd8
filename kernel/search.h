// Alpha-beta over whole turns, as far as the end of the Night, where chance takes over.
#pragma once
#include "turns.h"

enum {
    MOST_NODES = 1 << 19,
    MOST_NODE_STEPS = 4 * MOST_NODES,
    MOST_REPLIES = 24,
    FIRST_WIDTH = 2,
    ROOT_FACTOR = 3, // how many more turns are tried at the root than further on
};

// A turn in the tree, which lasts from one round of the search to the next.
typedef struct {
    float look, merit;  // for the seat that took it: at a look, and by the latest search
    float threat;       // the merit of the best reply seen, for the seat that replies
    u32 steps, replies; // where they start in `node_steps` and in `nodes`
    u16 length, reply_count;
} Node;

// How many more turns to look at, and how many replies to try to each.
typedef struct {
    int depth, width;
} Round;

static Node nodes[MOST_NODES];
static Step node_steps[MOST_NODE_STEPS];
static int node_count, step_count;
static Breadth reply_breadth;

// How often each first step has refuted a turn. What worked before is tried first.
static int refutations[SPOIL + 1][UINT8_MAX + 1][ROWS];

static inline int *refutations_by(Step step) {
    return &refutations[step.verb][step.what][step.row];
}

static void begin_search(int beam) {
    node_count = step_count = 0;
    reply_breadth = (Breadth){.beam = beam, .alike = 2};
    __builtin_memset(refutations, 0, sizeof refutations);
}

// Adds the turns to the tree, and returns the first. A full tree ends the search.
static Node *plant(const Turns *turns) {
    Node *first = &nodes[node_count];
    for (const Turn *turn = turns->best; turn < turns->best + turns->count; turn++) {
        nodes[node_count++] = (Node){
            .look = turn->merit,
            .merit = turn->merit,
            .threat = -BEYOND,
            .steps = step_count,
            .length = turn->length,
        };
        for (u32 i = 0; i < turn->length; i++) node_steps[step_count++] = turn->steps[i];
    }
    if (node_count > MOST_NODES - MOST_TURNS) budget = 0;
    if (step_count > MOST_NODE_STEPS - MOST_TURNS * LONGEST_TURN) budget = 0;
    return first;
}

static void copy_turn(const Node *node, Turn *turn) {
    turn->merit = node->merit;
    turn->length = node->length;
    __builtin_memcpy(turn->steps, &node_steps[node->steps], node->length * sizeof(Step));
}

// Finds the node's replies, but gives up on them once one has `enough` merit to refute it.
static void find_replies(Node *node, const State *s, float enough) {
    static Turns turns;
    turns.count = 0;
    turns.room = MOST_REPLIES;
    Step untried[MOST_OPTIONS];
    for (int last = options_at(s, untried) - 1; last >= 0; last--) {
        int next = 0;
        for (int i = 1; i <= last; i++)
            if (*refutations_by(untried[i]) > *refutations_by(untried[next])) next = i;
        find_turns(s, untried[next], reply_breadth, &turns);
        node->threat = turns.best[0].merit;
        if (node->threat >= enough) {
            ++*refutations_by(untried[next]);
            if (last > 0) return;
        }
        untried[next] = untried[last];
    }
    node->replies = plant(&turns) - nodes;
    node->reply_count = turns.count;
}

static float merit_ahead(Node *node, const State *before, int seat, Round round, Window window);

// The best merit among the turns of the seat to act. The best turn moves to the front.
static float best_of(Node *turns, int count, const State *s, Round round, Window window) {
    float best = -BEYOND;
    for (int i = 0; i < count && best < window.high; i++) {
        float merit = merit_ahead(&turns[i], s, actor_of(s), round, above(best, window));
        if (budget <= 0) break;
        turns[i].merit = merit;
        if (merit <= best) continue;
        best = merit;
        Node found = turns[i];
        for (int at = i; at > 0; at--) turns[at] = turns[at - 1];
        turns[0] = found;
    }
    return best;
}

// The merit of the best reply to the node, for the seat that replies in `s`.
static float best_reply(Node *node, const State *s, Round round, Window window) {
    if (round.depth == 1) {
        if (!node->reply_count && node->threat < window.high) find_replies(node, s, window.high);
        return node->threat;
    }
    if (!node->reply_count) find_replies(node, s, BEYOND);
    int count = least(round.width, node->reply_count);
    return best_of(&nodes[node->replies], count, s, (Round){round.depth - 1, round.width}, window);
}

// The merit of the seat's turn, seen further ahead. It means nothing if the budget has run out.
static float merit_ahead(Node *node, const State *before, int seat, Round round, Window window) {
    if (round.depth == 0 || budget <= 0) return node->look;
    State s = *before;
    for (int i = 0; i < node->length; i++) advance(&s, node_steps[node->steps + i]);
    if (!seat_to_act(&s)) return node->look;
    // A seat goes again if its rival can only pass.
    if (actor_of(&s) == seat) return best_reply(node, &s, round, window);
    return -best_reply(node, &s, round, for_the_rival(window));
}

// Each round looks further ahead, and once it sees as far as it may, wider. False after the last.
static bool next_round(int deepest, Round *round) {
    if (round->depth < deepest) {
        round->depth++;
        return true;
    }
    if (deepest <= 0 || round->width == MOST_REPLIES) return false;
    round->width = least(round->width * 3 / 2 + 1, MOST_REPLIES);
    return true;
}

// Searches until the budget is spent. The best of the turns ends up first.
static void search(Node *turns, int count, const State *s, int deepest) {
    Round round = {0, FIRST_WIDTH};
    deepest = least(deepest, DAWN_TURN - 1 - turn_of(s));
    while (budget > 0 && next_round(deepest, &round)) {
        int tried = round.depth == 1 ? count : least(count, ROOT_FACTOR * round.width + 2);
        best_of(turns, tried, s, round, WIDE_OPEN);
    }
}
