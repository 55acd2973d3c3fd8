// What the network looks at, as seen by the seat that opened the Week.
//
// Features describe what cards do. Only for a set that the network was fitted to do they also name
// them. A feature's place is its order here, so the networks must be fitted afresh after any
// change. The divisors only bring each amount to about 1.
#pragma once
#include "influence.h"

enum { DISTRICT_INPUTS = 160, HOUSE_INPUTS = 352, TURNS_AND_DAWN = DAWN_TURN + 1 };

// The features that are not zero, and the place of the next.
typedef struct {
    int count, next;
    u16 index[HOUSE_INPUTS];
    float amount[HOUSE_INPUTS];
} Features;

// `night` is that of the next turn. `side` is the seat that opens its Week.
typedef struct {
    int night, turn, side;
    const Stake *stakes;
} Moment;

// Gives the amount to one of the next `choices` features: the nearest, if `choice` is out of range.
static inline void one_of(Features *f, int choice, int choices, float amount) {
    f->index[f->count] = f->next + within(0, choice, choices - 1);
    f->amount[f->count] = amount;
    f->count += amount != 0;
    f->next += choices;
}

// One feature for each value from -`reach` to `reach`.
static inline void one_around_zero(Features *f, int value, int reach, float amount) {
    one_of(f, value + reach, 2 * reach + 1, amount);
}

static inline void put(Features *f, float amount) { one_of(f, 0, 1, amount); }

static Moment moment_of(const State *s) {
    int turn = turn_of(s);
    bool between_nights = turn == DAWN_TURN;
    int night = table.night + between_nights;
    bool new_week = between_nights && night == NIGHTS_IN_A_WEEK;
    return (Moment){night, turn, table.opener ^ new_week, table.stakes[between_nights]};
}

// What goals of this kind are worth to the seat. A majority must be that of the row.
static float hoped(int seat, int need, int row) {
    float worth = 0;
    for (const Hope *hope = table.hopes; hope < table.hopes + table.hope_count; hope++) {
        if ((int)hope->seat != seat || (int)hope->need != need) continue;
        if (need != MAJORITY || (int)hope->count == row) worth += hope->worth;
    }
    return worth / 2;
}

// What can reach a District from outside it, a bit each. The first two have one for each seat.
enum Reach { STRONG_IN_COHORT = 0, CAN_DISCARD = 2, HOME_IN_SUPPLY = 4, LEADER_ON_OFFER, REACHES };

static bool holds_a_discard(const State *s, int seat) {
    EACH_BIT (item, kinds_in(s->face_up[seat], ITEMS)) {
        const Ability *ability = &table.items[item];
        for (u32 i = 0; i < ability->count; i++)
            if (ability->effects[i].does == DISCARD && ability->effects[i].whose != OWN)
                return true;
    }
    return false;
}

static void find_reaches(const State *s, const Moment *m, u32 reaches[ROWS]) {
    u32 everywhere = 0, leaders = 0;
    for (int second = 0; second < 2; second++)
        everywhere |= holds_a_discard(s, m->side ^ second) << (CAN_DISCARD + second);
    if (m->turn < FIRST_SPECIAL)
        EACH_BIT (spoil, s->spoils) leaders |= just(table.spoils[spoil].leader);
    for (int row = 0; row < ROWS; row++) {
        reaches[row] = everywhere | has(leaders, row) << LEADER_ON_OFFER;
        reaches[row] |= (s->supply[table.districts[row].home] > 0) << HOME_IN_SUPPLY;
        for (int second = 0; second < 2; second++)
            reaches[row] |= (at_home(s->cohorts[m->side ^ second], row) > 0)
                            << (STRONG_IN_COHORT + second);
    }
}

// The strength that would outlast the Week.
static int kept_strength(const u8 *side, int row) {
    int cards = least(size_of(side, SERVITOR), KEPT_AFTER_A_WEEK);
    return cards + least(at_home(side, row), KEPT_AFTER_A_WEEK) + side[SERVITOR];
}

// One seat's side of a District. Returns the Influence that it would gain by seizing it.
static float describe_side(const State *s, int seat, int row, Stake stake, int lead, Features *f) {
    const u8 *side = s->sides[2 * row + seat];
    u32 own = s->markers[2 * row + seat], rival = s->markers[2 * row + 1 - seat];
    u32 spaces = table.districts[row].spaces, empty = empty_spaces(s, row);
    float prize = gain(spaces, own, rival, stake.markers);
    float won = lead >= 0 ? stake.markers : 0, next_week = 0, from_leader = 0;
    if (stake.later) next_week = gain(spaces, own, rival, stake.markers + stake.later) - prize;
    if (side[LEADER])
        from_leader =
            gain(spaces, own, rival, won + stake.seizures) - gain(spaces, own, rival, won);

    // What there is to win.
    put(f, prize / 4);
    put(f, won ? prize / 4 : 0);
    put(f, next_week / 4);
    put(f, side[LEADER]);
    put(f, from_leader / 2);
    // The Markers, and their room to grow.
    put(f, count_of(own) / 3.f);
    put(f, (empty & neighbours(lone(own))) != 0);
    put(f, least(count_of(empty & neighbours(own)), 3) / 2.f);
    // The cards.
    int strong = at_home(side, row), minions = size_of(side, LEADER);
    one_of(f, strong - 1, 3, strong > 0);
    one_of(f, minions, 4, 1);
    put(f, minions / 4.f);
    put(f, side[MASQUED] / 2.f);
    put(f, side[SERVITOR] / 2.f);
    // The goals that this District serves.
    put(f, hoped(seat, MAJORITY, row));
    put(f, own ? 0 : hoped(seat, DISTRICTS, row));
    put(f, table.hope_count ? hoped(seat, GROUP, row) * largest_group(own) / 3 : 0);
    return prize;
}

static void describe_district(const State *s, const Moment *m, int row, u32 reach, Features *f) {
    int own = 2 * row + m->side, rival = own ^ 1;
    int lead = strength(s->sides[own], row) - strength(s->sides[rival], row);
    int kept_lead = kept_strength(s->sides[own], row) - kept_strength(s->sides[rival], row);
    Stake stake = m->stakes[row];

    f->count = f->next = 0;
    float swing = describe_side(s, m->side, row, stake, lead, f) / 6;
    swing += describe_side(s, 1 - m->side, row, stake, -lead, f) / 6;
    // Who is ahead: now, once the Week is over, and in Markers.
    one_around_zero(f, lead, 7, 1);
    one_around_zero(f, lead, 7, swing);
    put(f, within(-12, lead, 12) / 4.f);
    put(f, swing * within(-4, lead, 4) / 4);
    one_around_zero(f, kept_lead, 4, stake.later / 2);
    put(f, stake.later ? within(-6, kept_lead, 6) / 3.f : 0);
    int more_markers = count_of(s->markers[own]) - count_of(s->markers[rival]);
    one_around_zero(f, more_markers, 3, hoped(0, MAJORITY, row) + hoped(1, MAJORITY, row));
    // What is at stake, and what could still change hands.
    one_of(f, count_of(empty_spaces(s, row)), 8, 1);
    put(f, stake.sure / 3);
    put(f, stake.markers / 3);
    put(f, stake.seizures);
    put(f, stake.later / 3);
    put(f, stake.markers == 0);
    for (int bit = 0; bit < REACHES; bit++) put(f, has(reach, bit));
    // The time. Who has the next turn alternates with the Nights.
    bool last_of_week = m->night % NIGHTS_IN_A_WEEK == NIGHTS_IN_A_WEEK - 1;
    one_of(f, m->night, NIGHTS, 1);
    one_of(f, m->night % 2 * TURNS_AND_DAWN + m->turn, 2 * TURNS_AND_DAWN, 1);
    one_of(f, m->turn, TURNS_AND_DAWN, last_of_week);
    one_of(f, 2 * row + table.districts[row].back, 2 * ROWS, table.known);
    if (f->next > DISTRICT_INPUTS) __builtin_trap();
}

// How much there is of each kind of effect, for oneself or against the rival.
typedef struct {
    float of[2 * EFFECTS];
} Powers;

static inline void add_powers(Powers *powers, const Ability *ability, float amount) {
    for (u32 i = 0; i < ability->count; i++)
        powers->of[2 * ability->effects[i].does + (ability->effects[i].whose != OWN)] += amount;
}

static inline void put_all(Features *f, const float *amounts, int count) {
    for (int i = 0; i < count; i++) {
        if (amounts[i])
            put(f, amounts[i]);
        else
            f->next++;
    }
}

// How near the seat is to each kind of goal. Majorities belong to the Districts.
static void describe_goals(const State *s, int seat, Features *f) {
    enum { DISTANCES = 5 }; // from more than met to three or more short
    float goals[NEEDS][DISTANCES] = {0};
    for (const Hope *hope = table.hopes; hope < table.hopes + table.hope_count; hope++)
        if ((int)hope->seat == seat && hope->need != MAJORITY)
            goals[hope->need][within(0, 1 - beyond_goal(s, hope), DISTANCES - 1)] +=
                hope->worth / 2;
    for (int need = DISTRICTS; need < NEEDS; need++) put_all(f, goals[need], DISTANCES);
}

static void describe_house(const State *s, int seat, Features *f) {
    Powers powers = {0};
    for (int item = 0; item < ITEMS; item++) {
        int held = s->face_up[seat][item];
        // There is one Special Action a Night, so a second Item of a kind adds little.
        if (held) add_powers(&powers, &table.items[item], held > 1 ? 1 : 0.7);
        one_of(f, held - 1, 3, held && table.known);
    }
    put_all(f, powers.of, 2 * EFFECTS);
    put(f, size_of(s->face_up[seat], ITEMS) / 4.f);
    put(f, size_of(s->face_down[seat], ITEMS) > 0);

    int cohort = size_of(s->cohorts[seat], KINDS), markers = placed(s, seat);
    put(f, cohort / 6.f);
    put(f, cohort == 0);
    put(f, s->cohorts[seat][MASQUED] > 0);
    // Markers count for less as the twelfth comes near.
    put(f, markers / 6.f);
    put(f, most(markers - 5, 0) / 3.f);
    put(f, most(markers - 9, 0) / 2.f);
    describe_goals(s, seat, f);
}

// What is about to run out.
static void describe_supply(const State *s, Features *f) {
    put(f, least(size_of(s->supply, MASQUED), 24) / 12.f);
    put(f, least(s->supply[SERVITOR], 8) / 8.f);
    one_of(f, s->supply[SERVITOR], 3, s->supply[SERVITOR] < 3);
    one_of(f, s->supply[MASQUED], 3, s->supply[MASQUED] < 3);
    for (int item = 0; item < ITEMS; item++) put(f, table.known && !s->supply[FIRST_ITEM + item]);
    put(f, kinds_in(s->supply + FIRST_ITEM, ITEMS) == 0);
    put(f, s->support[0] + s->support[1] > SUPPORTING_MARKERS - 4);
}

// The Spoils on offer, among the features of whichever seat picks next.
static void describe_spoils(const State *s, const Moment *m, Features *f) {
    for (int picker = 0; picker < 2; picker++) {
        bool picks_next = m->turn < FIRST_SPECIAL && (m->night + m->turn) % 2 == picker;
        u32 spoils = picks_next ? s->spoils : 0;
        Powers powers = {0};
        EACH_BIT (spoil, spoils) add_powers(&powers, &table.spoils[spoil].ability, 0.5);
        put_all(f, powers.of, 2 * EFFECTS);
        for (int spoil = 0; spoil < SPOILS; spoil++) put(f, table.known && has(spoils, spoil));
    }
}

// Everything outside the Districts.
static void describe_houses(const State *s, const Moment *m, Features *f) {
    int own = m->side, rival = 1 - own;
    f->count = f->next = 0;
    one_of(f, m->night * TURNS_AND_DAWN + m->turn, NIGHTS * TURNS_AND_DAWN, 1);
    one_of(f, m->night, NIGHTS, 1);
    describe_house(s, own, f);
    describe_house(s, rival, f);
    one_around_zero(f, size_of(s->face_up[own], ITEMS) - size_of(s->face_up[rival], ITEMS), 3, 1);
    describe_supply(s, f);
    describe_spoils(s, m, f);
    if (f->next > HOUSE_INPUTS) __builtin_trap();
}
