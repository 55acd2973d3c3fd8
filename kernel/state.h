// Reading a state, and the ways to move cards on it, as in app/hemloch/engine/mutable.py.
#pragma once
#include "table.h"

static inline Task task_at_hand(const State *s) { return s->queue[s->owed - 1]; }
static inline int actor_of(const State *s) { return task_at_hand(s).seat; }
static inline bool is_over(const State *s) { return !s->owed; }
static inline bool seat_to_act(const State *s) { return s->owed && task_at_hand(s).does != CHANCE; }

// Puts a task at the head of the queue, so tasks are owed in the reverse of their order.
static inline void owe(State *s, Task task) { s->queue[s->owed++] = task; }
static inline void strike_off(State *s) { s->queue[--s->owed] = (Task){0}; }

static inline void owe_ability(State *s, const Ability *ability, int seat) {
    for (int i = ability->count - 1; i >= 0; i--) {
        Task effect = ability->effects[i];
        effect.seat = seat;
        owe(s, effect);
    }
}

// The Night's next turn. One that has begun counts as taken.
static int turn_of(const State *s) {
    int spoils = count_of(s->spoils);
    if (spoils == 0) return DAWN_TURN;
    if (spoils > 1) return SPOILS_REVEALED - spoils;
    bool both_specials_owed = s->owed >= 3 && s->queue[2].does == SPECIAL;
    return FIRST_SPECIAL + !both_specials_owed;
}

// Which of the first `kinds` kinds the pile has, a bit each.
static inline u32 kinds_in(const u8 *pile, int kinds) {
    u32 found = 0;
    for (int kind = 0; kind < kinds; kind++) found |= (pile[kind] > 0) << kind;
    return found;
}

// How many cards the pile has of the first `kinds` kinds.
static inline int size_of(const u8 *pile, int kinds) {
    int cards = 0;
    for (int kind = 0; kind < kinds; kind++) cards += pile[kind];
    return cards;
}

static inline int worth(int kind, int row) {
    if (kind == LEADER) return 3;
    return kind == MASQUED || kind == (int)table.districts[row].home ? 2 : 1;
}

// The cards that are worth 2 there.
static inline int at_home(const u8 *pile, int row) {
    return pile[MASQUED] + pile[table.districts[row].home];
}

static inline int strength(const u8 *side, int row) {
    return size_of(side, KINDS) + at_home(side, row) + 2 * side[LEADER];
}

static inline bool has_leader(const State *s, int row) {
    return s->sides[2 * row][LEADER] || s->sides[2 * row + 1][LEADER];
}

static inline u32 empty_spaces(const State *s, int row) {
    return table.districts[row].spaces & ~(s->markers[2 * row] | s->markers[2 * row + 1]);
}

static inline int placed(const State *s, int seat) {
    int markers = 0;
    for (int row = 0; row < ROWS; row++) markers += count_of(s->markers[2 * row + seat]);
    return markers;
}

static inline u32 beside(u32 rows) { return (rows << 1 | rows >> 1) & EVERY_ROW; }

static inline u32 rows_in(const State *s, int scope) {
    u32 here = just(s->here) & EVERY_ROW;
    if (scope >= NEIGHBOURING)
        return scope == NEIGHBOURING ? beside(here) : just(scope - FIRST_ROW);
    return scope == HERE ? here : scope == ELSEWHERE ? EVERY_ROW & ~here : EVERY_ROW;
}

// A Servitor stands in for any kind that has run out (R4).
static inline u32 available(const State *s, u32 kinds) {
    return s->supply[SERVITOR] ? kinds : kinds & kinds_in(s->supply, SERVITOR);
}

// Takes a Minion from the supply, and returns the kind received.
static int obtain(State *s, int kind) {
    if (kind == LEADER) return kind;
    if (!s->supply[kind]) kind = SERVITOR;
    s->supply[kind]--;
    return kind;
}

// A card is played or deployed, and may trigger the Scheme (R5).
static void arrive(State *s, int seat, int kind, int row) {
    s->sides[2 * row + seat][kind]++;
    if (!s->can_trigger || has(s->triggered, row)) return;
    if (kind != SERVITOR && kind != (int)table.districts[row].schemer) return;
    s->triggered |= just(row);
    // The Scheme waits behind all else that the Spoil still owes.
    int at = s->owed++;
    for (; s->queue[at - 1].does != REST; at--) s->queue[at] = s->queue[at - 1];
    s->queue[at] = (Task){.does = SCHEME, .seat = seat, .from = row};
}

static void gain_support(State *s, int seat) {
    if (s->support[0] + s->support[1] < SUPPORTING_MARKERS) s->support[seat]++;
}
