// Markers on a District's grid, and how a search gets through a Week's end without branching.
#pragma once
#include "game.h"

enum {
    GRID_WIDTH = 6, // as in app/hemloch/engine/grid.py
    MOST_SPACES_SOLVED = 9,
    ARRANGEMENTS = 1 << 15,
};

static inline u32 neighbours(u32 spaces) {
    return spaces << 1 | spaces >> 1 | spaces << GRID_WIDTH | spaces >> GRID_WIDTH;
}

static inline u32 lone(u32 markers) { return markers & ~neighbours(markers); }

// 1 for each Marker, or 2 if it touches another.
static inline int marker_influence(u32 markers) {
    return count_of(markers) + count_of(markers & neighbours(markers));
}

static int largest_group(u32 markers) {
    int largest = 0;
    while (markers) {
        u32 group = 0, grown = markers & -markers; // the lowest alone
        while (grown != group) {
            group = grown;
            grown |= neighbours(group) & markers;
        }
        largest = most(largest, count_of(group));
        markers &= ~group;
    }
    return largest;
}

// As a set of one: the empty space that scores most, then leaves most room to grow and least to
// the rival.
static u32 best_space(u32 spaces, u32 own, u32 rival) {
    u32 empty = spaces & ~(own | rival), best = 0;
    int best_merit = INT32_MIN;
    EACH_BIT (space, empty) {
        u32 mine = own | just(space), left = empty & ~mine;
        u32 room = left & neighbours(mine), rivals_room = left & neighbours(rival);
        bool rival_can_pair = left & neighbours(lone(rival));
        int joins = (room != 0) - (rivals_room != 0) - rival_can_pair;
        // The factors let each term count only where those before it tie.
        int merit =
            256 * marker_influence(mine) + 48 * joins + count_of(room) - count_of(rivals_room);
        if (merit > best_merit) {
            best = just(space);
            best_merit = merit;
        }
    }
    return best;
}

// One grid's Markers, by seat.
typedef struct {
    u32 of[2];
} Markers;

// Who places the next Markers: a bit for each, from the lowest, and then a 1 that ends them.
typedef u32 Order;
enum { NOBODY_LEFT = 1 };
static inline Order all_orange(int markers) { return just(markers); }

// Orange's lead on the grid. Groups, which an Agenda may ask for, break ties.
static int merit_of(Markers markers) {
    int influence = marker_influence(markers.of[0]) - marker_influence(markers.of[1]);
    return 32 * influence + largest_group(markers.of[0]) - largest_group(markers.of[1]);
}

// The grid once the seats have placed theirs: as well as can be done if `exact`, and otherwise by
// rule of thumb.
static Markers arranged(u32 spaces, Markers now, Order order, bool exact) {
    static struct {
        u64 key;
        Markers markers;
    } known[ARRANGEMENTS];
    if (order == NOBODY_LEFT) return now;
    u64 key = mixed(mixed(mixed(mixed(exact, (u64)spaces << 32), order), now.of[0]), now.of[1]);
    int slot = key % ARRANGEMENTS;
    if (known[slot].key == key) return known[slot].markers;

    int seat = order & 1, best_merit = INT32_MIN;
    u32 own = now.of[seat], rival = now.of[1 - seat];
    Markers best = now;
    EACH_BIT (space, exact ? spaces & ~(own | rival) : best_space(spaces, own, rival)) {
        Markers next = now;
        next.of[seat] |= just(space);
        next = arranged(spaces, next, order >> 1, exact);
        int merit = sign_for(seat) * merit_of(next);
        if (merit > best_merit) {
            best = next;
            best_merit = merit;
        }
    }
    known[slot].key = key;
    known[slot].markers = best;
    return best;
}

// The Influence that `count` more Markers would bring. `count` may be an average.
static float gain(u32 spaces, u32 own, u32 rival, float count) {
    int room = count_of(spaces & ~(own | rival)), whole = least(count, room);
    Markers after = arranged(spaces, (Markers){{own, rival}}, all_orange(whole), false);
    int reached = marker_influence(after.of[0]);
    int from_one_more = 1; // a Supporting Marker, if there is no room (R8)
    if (whole < room && count > whole)
        from_one_more =
            marker_influence(arranged(spaces, after, all_orange(1), false).of[0]) - reached;
    return reached - marker_influence(own) + from_one_more * (count - whole);
}

static Step weakest(const Step *discards, int count) {
    Step found = discards[0];
    for (int i = 1; i < count; i++)
        if (worth(discards[i].what, found.row) < worth(found.what, found.row)) found = discards[i];
    return found;
}

// Plays out a Week's end, if the state is at one. Who places how many Markers where does not depend
// on the spaces chosen. So each takes the first that is empty, which leaves the grid showing their
// order, and then each grid is arranged by itself. After the last Week that is exact for Influence
// from Markers, on all but large grids.
static void close_week(State *s) {
    if (s->source != AT_WEEKS_END) return;
    Markers before[ROWS];
    __builtin_memcpy(before, s->markers, sizeof before);
    Step options[MOST_OPTIONS];
    for (int count = settle(s, options); count > 0; count = settle(s, options))
        carry_out(s, options[0].verb == DISCARD ? weakest(options, count) : options[0]);

    for (int row = 0; row < ROWS; row++) {
        u32 *markers = &s->markers[2 * row], spaces = table.districts[row].spaces;
        u32 was_empty = spaces & ~(before[row].of[0] | before[row].of[1]);
        Order order = 0;
        int length = 0;
        EACH_BIT (space, was_empty & (markers[0] | markers[1]))
            order |= has(markers[1], space) << length++;
        bool exact = is_over(s) && count_of(was_empty) <= MOST_SPACES_SOLVED;
        Markers after = arranged(spaces, before[row], order | just(length), exact);
        markers[0] = after.of[0];
        markers[1] = after.of[1];
    }
}
