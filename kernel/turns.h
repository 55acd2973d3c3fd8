// The ways in which a seat can take its turn: a Spoil, a Special Action, or one pick at a Week's
// end. A beam search strings steps into them.
#pragma once
#include "network.h"

enum {
    LONGEST_TURN = 24, // a Spoil, its Minion, and four effects on it and on each of four Schemes
    MOST_TURNS = 96,
    MOST_LINES = 24,
    STEPS_BETWEEN_LOOKS = 8192,
};

// A merit is a value as one seat sees it. A search finds it exactly only inside a window, and
// otherwise gives a bound.
typedef struct {
    float low, high;
} Window;
#define BEYOND 1e9f
#define WIDE_OPEN ((Window){-BEYOND, BEYOND})

static inline Window for_the_rival(Window window) { return (Window){-window.high, -window.low}; }

static inline Window above(float merit, Window window) {
    return (Window){merit > window.low ? merit : window.low, window.high};
}

typedef struct {
    float merit; // for the seat that takes it
    u32 length;
    Step steps[LONGEST_TURN];
    u64 outcome; // equal for turns that lead to the same position
} Turn;

// The best turns so far, in order.
typedef struct {
    int count, room;
    Turn best[MOST_TURNS];
} Turns;

// A part-made turn.
typedef struct {
    Turn turn;
    State state;
} Line;
typedef struct {
    int count;
    Line best[MOST_LINES];
} Lines;

// How many lines of one kind to follow, and how many turns with one idea to keep.
typedef struct {
    int beam, alike;
} Breadth;

// What a search may still spend, in steps tried. The clock only guards against a slow machine.
static int budget;
__attribute__((import_module("host"), import_name("is_late"))) int is_late(void);

// A Week's end is played out at once, since only its outcome can be valued.
static inline void advance(State *s, Step step) {
    take(s, step);
    close_week(s);
}

static inline void try_step(State *s, Step step) {
    advance(s, step);
    budget--;
    if (budget > 0 && budget % STEPS_BETWEEN_LOOKS == 0 && is_late()) budget = 0;
}

static inline bool same_step(Step a, Step b) {
    return a.verb == b.verb && a.what == b.what && a.row == b.row && a.side == b.side &&
           a.to == b.to;
}

// An idea is a Spoil with the place of its Minion, or a Special Action, whatever choices follow.
static inline bool same_idea(const Turn *a, const Turn *b) {
    if (!same_step(a->steps[0], b->steps[0])) return false;
    if (a->steps[0].verb != SPOIL || a->length < 2) return true;
    return same_step(a->steps[1], b->steps[1]);
}

// Keeps the turn if it is among the best that lead to different positions, and among the best
// `alike` with its idea.
static void consider(Turns *turns, Turn *turn, const State *after, int alike) {
    bool full = turns->count == turns->room;
    int ousted = full ? turns->count - 1 : turns->count;
    if (full && turn->merit <= turns->best[ousted].merit) return;
    turn->outcome = hash_of(0, after, offsetof(State, queue));
    int with_its_idea = 0;
    for (int i = 0; i < turns->count; i++) {
        const Turn *other = &turns->best[i];
        if (other->outcome == turn->outcome) return;
        if (same_idea(other, turn) && ++with_its_idea == alike) {
            if (turn->merit <= other->merit) return;
            ousted = i;
        }
    }
    if (ousted == turns->count) turns->count++;
    int at = ousted;
    for (; at > 0 && turns->best[at - 1].merit < turn->merit; at--)
        turns->best[at] = turns->best[at - 1];
    turns->best[at] = *turn;
}

static inline bool same_work_owed(const State *a, const State *b) {
    return a->owed == b->owed && a->triggered == b->triggered;
}

// Keeps the best `beam` lines of each kind: only those with the same work owed compare fairly.
static void keep_promising(Lines *lines, const Line *line, int beam) {
    int of_its_kind = 0;
    Line *worst = 0, *worst_of_its_kind = 0;
    for (Line *other = lines->best; other < lines->best + lines->count; other++) {
        float merit = other->turn.merit;
        if (!worst || merit < worst->turn.merit) worst = other;
        if (!same_work_owed(&other->state, &line->state)) continue;
        if (!worst_of_its_kind || merit < worst_of_its_kind->turn.merit) worst_of_its_kind = other;
        of_its_kind++;
    }
    if (of_its_kind < beam && lines->count < MOST_LINES) {
        lines->best[lines->count++] = *line;
        return;
    }
    Line *ousted = of_its_kind >= beam ? worst_of_its_kind : worst;
    if (line->turn.merit > ousted->turn.merit) *ousted = *line;
}

// Tries each of the options after the line. What is whole goes to `turns`, the rest to `longer`.
static void extend(const Line *line, const Step *options, int count, Breadth breadth, Lines *longer,
                   Turns *turns) {
    int sign = sign_for(actor_of(&line->state));
    Line next;
    next.turn = line->turn;
    next.turn.length++;
    for (int i = 0; i < count; i++) {
        next.state = line->state;
        next.turn.steps[line->turn.length] = options[i];
        try_step(&next.state, options[i]);
        bool whole = next.state.source != IN_A_CARD;
        next.turn.merit = whole || count > 1 ? sign * value_of(&next.state) : 0;
        if (whole)
            consider(turns, &next.turn, &next.state, breadth.alike);
        else
            keep_promising(longer, &next, breadth.beam);
    }
}

// Adds the promising turns that go on from the line with `step`. Once the budget is spent, just one
// line is finished.
static void follow(const Line *line, Step step, Breadth breadth, Turns *turns) {
    static Lines pools[2];
    Lines *lines = &pools[0], *longer = &pools[1];
    lines->count = 0;
    extend(line, &step, 1, breadth, lines, turns);
    while (lines->count) {
        longer->count = 0;
        for (int i = 0; i < lines->count && (i == 0 || budget > 0); i++) {
            Step options[MOST_OPTIONS];
            int count = options_at(&lines->best[i].state, options);
            extend(&lines->best[i], options, count, breadth, longer, turns);
        }
        Lines *spare = lines;
        lines = longer;
        longer = spare;
    }
}

static void find_turns(const State *s, Step first, Breadth breadth, Turns *turns) {
    follow(&(Line){.state = *s}, first, breadth, turns);
}

// Like find_turns, but no place for a Spoil's Minion is dropped before it is followed through.
static void find_ideas(const State *s, Step first, Breadth breadth, Turns *turns) {
    Line begun = {.turn = {.length = 1, .steps = {first}}, .state = *s};
    take(&begun.state, first);
    if (!seat_to_act(&begun.state) || task_at_hand(&begun.state).does != BRIBE) {
        find_turns(s, first, breadth, turns);
        return;
    }
    Step places[MOST_OPTIONS];
    int count = options_at(&begun.state, places);
    for (int i = 0; i < count; i++) follow(&begun, places[i], breadth, turns);
}

// The seat's best turns by their look alone, the best first.
static void find_all_turns(const State *s, Breadth breadth, Turns *turns) {
    Step options[MOST_OPTIONS];
    int count = options_at(s, options);
    turns->count = 0;
    turns->room = MOST_TURNS;
    for (int i = 0; i < count; i++) find_ideas(s, options[i], breadth, turns);
}
