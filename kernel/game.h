// Taking a step and running on to the next decision, as in verbs.py and game.py of
// app/hemloch/engine. tests/bots/test_kernel.py holds the two engines together.
#pragma once
#include "stages.h"

static inline void move_card(u8 *from, u8 *to, int kind) {
    from[kind]--;
    to[kind]++;
}

static void begin_card(State *s, const Ability *ability, int seat) {
    s->source = IN_A_CARD;
    owe(s, (Task){.does = REST});
    owe_ability(s, ability, seat);
}

static void carry_out(State *s, Step step) {
    Task task = task_at_hand(s);
    strike_off(s);
    int seat = task.seat, what = step.what, at = 2 * step.row;
    switch (step.verb) {
    case SPOIL:
        s->spoils &= ~just(what);
        s->can_trigger = true;
        begin_card(s, &table.spoils[what].ability, seat);
        owe(s, (Task){.does = BRIBE, .seat = seat, .what = what});
        break;
    case USE:
        move_card(s->face_up[seat], s->face_down[seat], what);
        begin_card(s, &table.items[what], seat);
        break;
    case PLAY:
        if (task.does == BRIBE) s->here = step.row;
        arrive(s, seat, obtain(s, what), step.row);
        break;
    case DEPLOY:
        s->cohorts[seat][what]--;
        arrive(s, seat, what, step.row);
        break;
    case RECRUIT:
        s->cohorts[seat][obtain(s, what)]++;
        break;
    case WITHDRAW:
        move_card(s->sides[at + seat], s->cohorts[seat], what);
        break;
    case MOVE:
        move_card(s->sides[at + step.side], s->sides[2 * step.to + step.side], what);
        break;
    case DISCARD:
        s->sides[at + step.side][what]--;
        if (what != LEADER) s->supply[what]++;
        if (task.does == CULL) owe(s, task);
        break;
    case TAKE:
        move_card(s->supply + FIRST_ITEM, s->face_up[seat], what);
        break;
    case READY:
        move_card(s->face_down[seat], s->face_up[seat], what);
        break;
    case MARK:
        s->markers[at + seat] |= just(what);
        break;
    case SHIFT: {
        int owner = has(s->markers[at + 1], what);
        s->markers[at + owner] ^= just(what) | just(step.to);
        break;
    }
    case UNMARK:
        s->markers[at + has(s->markers[at + 1], what)] ^= just(what);
        break;
    case SWAP:
        move_card(s->sides[at + seat], s->sides[at + 1 - seat], what);
        move_card(s->sides[at + 1 - seat], s->sides[at + seat], step.to);
        break;
    case STEAL:
        move_card(s->face_up[1 - seat], s->face_up[seat], what);
        break;
    case PASS:
        break;
    default:
        __builtin_trap();
    }
}

// Works through the queue until a task has two or more options, and returns how many.
static int settle(State *s, Step *options) {
    while (seat_to_act(s)) {
        Task task = task_at_hand(s);
        strike_off(s);
        int count = options_of(s, task, options) - options;
        if (count == 0) continue;
        owe(s, task);
        if (count > 1) return count;
        carry_out(s, options[0]);
    }
    return 0;
}

static inline int options_at(const State *s, Step *options) {
    State copy = *s;
    return settle(&copy, options);
}

static void take(State *s, Step step) {
    Step unused[MOST_OPTIONS];
    carry_out(s, step);
    settle(s, unused);
}
