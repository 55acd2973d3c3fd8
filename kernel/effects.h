// The options that each effect offers, as in app/hemloch/engine/effects.py.
// Each function writes its options at `out`, and returns the place after them.
#pragma once
#include "state.h"

static inline Step *each(Step *out, int verb, u32 whats, int row, int side) {
    EACH_BIT (what, whats) *out++ = (Step){.verb = verb, .what = what, .row = row, .side = side};
    return out;
}

static inline Step *each_of(Step *out, int verb, u32 whats) { return each(out, verb, whats, 0, 0); }

static inline Step *each_to(Step *out, int verb, u32 kinds, u32 rows) {
    EACH_BIT (row, rows) out = each(out, verb, kinds, row, 0);
    return out;
}

// A bit for each seat whose cards or Markers the effect is on.
static inline u32 owners_in(Task effect) {
    return effect.whose == EITHER ? just(0) | just(1) : just(effect.seat ^ effect.whose);
}

static inline u32 markers_in(const State *s, Task effect, int row) {
    u32 spaces = 0;
    EACH_BIT (owner, owners_in(effect)) spaces |= s->markers[2 * row + owner];
    return spaces;
}

// To withdraw or to discard.
static Step *removals(const State *s, Task effect, Step *out) {
    EACH_BIT (owner, owners_in(effect))
        EACH_BIT (row, rows_in(s, effect.from)) {
            u32 kinds = effect.what & kinds_in(s->sides[2 * row + owner], KINDS);
            out = each(out, effect.does, kinds, row, owner);
        }
    return out;
}

static Step *moves(const State *s, Task effect, Step *out) {
    EACH_BIT (owner, owners_in(effect))
        EACH_BIT (row, rows_in(s, effect.from)) {
            u32 targets = effect.to == NEIGHBOURING ? beside(just(row)) : rows_in(s, effect.to);
            EACH_BIT (kind, effect.what & kinds_in(s->sides[2 * row + owner], LEADER))
                EACH_BIT (to, targets & ~just(row))
                    *out++ = (Step){MOVE, .what = kind, .row = row, .side = owner, .to = to};
        }
    return out;
}

static Step *swaps(const State *s, Task effect, Step *out) {
    EACH_BIT (row, rows_in(s, effect.from))
        EACH_BIT (kind, kinds_in(s->sides[2 * row + effect.seat], LEADER))
            EACH_BIT (other, kinds_in(s->sides[2 * row + 1 - effect.seat], LEADER) & ~just(kind))
                *out++ = (Step){.verb = SWAP, .what = kind, .row = row, .to = other};
    return out;
}

static Step *shifts(const State *s, Task effect, Step *out) {
    EACH_BIT (row, rows_in(s, effect.from))
        EACH_BIT (space, markers_in(s, effect, row))
            EACH_BIT (to, empty_spaces(s, row))
                *out++ = (Step){.verb = SHIFT, .what = space, .row = row, .to = to};
    return out;
}

// A Marker that cannot be placed becomes a Supporting Marker (R8).
static Step *marks(State *s, Task effect, Step *out) {
    Step *first = out;
    if (placed(s, effect.seat) < MARKERS)
        EACH_BIT (row, rows_in(s, effect.from)) out = each(out, MARK, empty_spaces(s, row), row, 0);
    if (out == first) gain_support(s, effect.seat);
    return out;
}

static Step *options_of_effect(State *s, Task effect, Step *out) {
    int seat = effect.seat;
    switch (effect.does) {
    case TAKE:
        return each_of(out, TAKE, effect.what & kinds_in(s->supply + FIRST_ITEM, ITEMS));
    case READY:
        return each_of(out, READY, kinds_in(s->face_down[seat], ITEMS));
    case RECRUIT:
        return each_of(out, RECRUIT, available(s, effect.what));
    case PLAY:
        return each_to(out, PLAY, available(s, effect.what), rows_in(s, effect.from));
    case DEPLOY: {
        u32 kinds = effect.what & kinds_in(s->cohorts[seat], KINDS);
        return each_to(out, DEPLOY, kinds, rows_in(s, effect.from));
    }
    case WITHDRAW:
    case DISCARD:
        return removals(s, effect, out);
    case MOVE:
        return moves(s, effect, out);
    case SHIFT:
        return shifts(s, effect, out);
    case MARK:
        return marks(s, effect, out);
    case UNMARK:
        EACH_BIT (row, rows_in(s, effect.from))
            out = each(out, UNMARK, markers_in(s, effect, row), row, 0);
        return out;
    case SWAP:
        return swaps(s, effect, out);
    case STEAL:
        return each_of(out, STEAL, effect.what & kinds_in(s->face_up[1 - seat], ITEMS));
    case SUPPORT:
        gain_support(s, seat);
        return out;
    default:
        __builtin_trap();
    }
}
