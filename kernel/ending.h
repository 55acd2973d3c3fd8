// The last Night, solved: alpha-beta over every option of every step, to the end of the match.
#pragma once
#include "turns.h"

enum { SOLVED_STATES = 1 << 18 };

// What is known of the final lead of the seat to act in a state.
typedef struct {
    u64 key;
    Window lead;
} Solved;
static Solved solved[SOLVED_STATES];

// Part of every key. If one question could use what another found, it would spend less of its
// budget, and its answer would depend on what was asked before.
static u64 question_key;

static u64 key_of(const State *s) {
    int queue_size = (s->owed + 1) / 2 * 2 * sizeof(Task); // in whole words
    return hash_of(question_key, s, offsetof(State, queue) + queue_size);
}

// Lists the options with the best-looking first, which lets the search skip most of the others.
static int ordered_options(const State *s, Step *options) {
    float merits[MOST_OPTIONS];
    int count = options_at(s, options);
    for (int i = 0; i < count; i++) {
        State next = *s;
        Step step = options[i];
        try_step(&next, step);
        float merit = sign_for(actor_of(s)) * value_of(&next);
        int at = i;
        for (; at > 0 && merits[at - 1] < merit; at--) {
            options[at] = options[at - 1];
            merits[at] = merits[at - 1];
        }
        options[at] = step;
        merits[at] = merit;
    }
    return count;
}

static float solve(const State *s, Window window, Step *best_step);

// The final lead of the seat that takes the step.
static float solve_after(const State *s, Step step, Window window) {
    State next = *s;
    try_step(&next, step);
    if (is_over(&next)) return sign_for(actor_of(s)) * final_lead(&next);
    if (actor_of(&next) == actor_of(s)) return solve(&next, window, 0);
    return -solve(&next, for_the_rival(window), 0);
}

// The final lead of the seat to act, and its best step if there is a place for it.
// It means nothing if the budget has run out.
static float solve(const State *s, Window window, Step *best_step) {
    u64 key = key_of(s);
    Solved *slot = &solved[key % SOLVED_STATES];
    Window known = slot->key == key ? slot->lead : WIDE_OPEN;
    if (!best_step && (known.low >= window.high || known.low == known.high)) return known.low;
    if (!best_step && known.high <= window.low) return known.high;

    // In the last turn, to look at a step costs as much as to solve it.
    bool another_special_owed = s->owed > 2 && s->queue[1].does == SPECIAL;
    Step options[MOST_OPTIONS];
    int count = another_special_owed ? ordered_options(s, options) : options_at(s, options);
    float best = -BEYOND;
    for (int i = 0; i < count && best < window.high && budget > 0; i++) {
        float merit = solve_after(s, options[i], above(best, window));
        if (merit <= best) continue;
        best = merit;
        if (best_step) *best_step = options[i];
    }
    if (best > window.low) known.low = best;
    if (best < window.high) known.high = best;
    *slot = (Solved){key, known};
    return best;
}

// Finds the seat's final lead, and unless that is `low` or less, a turn that attains it.
// False if the budget runs out.
static bool solve_turn(const State *before, float low, float high, Turn *turn) {
    question_key = mixed(question_key, 1);
    turn->length = 0;
    Step step;
    turn->merit = solve(before, (Window){low, high}, &step);
    if (turn->merit <= low) return budget > 0;
    // Each later step has only to keep that lead, which the narrowest window shows soonest.
    Window just_under = {turn->merit - 0.02f, turn->merit - 0.01f};
    State s = *before;
    while (budget > 0) {
        turn->steps[turn->length++] = step;
        advance(&s, step);
        if (s.source != IN_A_CARD) return true;
        solve(&s, just_under, &step);
    }
    return false;
}
