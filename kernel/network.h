// The lead that orange can expect at the end of the match: its lead now, and a network's guess at
// the rest. One small layer reads each District; the next adds those up with the Houses.
// benchmarks/learning.py has the same network, and fits it.
#pragma once
#include "features.h"

enum { UNITS = 48, LANES = 4, REMEMBERED_PARTS = 1 << 14 };

// A number for each unit of a layer, in vectors that one instruction can work on.
typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef struct {
    Lanes of[UNITS / LANES];
} Layer;

// No layer needs a bias, as some feature is always 1.
static struct {
    Layer district[DISTRICT_INPUTS], joining[UNITS], houses[HOUSE_INPUTS], output;
} network;

// A step changes little, so each part's share of the second layer is remembered.
typedef struct {
    u64 key;
    Layer share;
} Part;
static Part parts[REMEMBERED_PARTS];
static u64 table_key;

// Call this whenever the table or the weights may have changed.
static void notice_table(void) { table_key = hash_of(0, &table, sizeof table); }

static inline Layer weighed(const Features *f, const Layer *weights) {
    Layer sum = {0};
    for (int i = 0; i < f->count; i++) {
#pragma unroll
        for (int at = 0; at < UNITS / LANES; at++)
            sum.of[at] += weights[f->index[i]].of[at] * f->amount[i];
    }
    return sum;
}

static const Layer *district_share(const State *s, const Moment *m, int row, u32 reach) {
    u64 key = mixed(table_key, reach << 16 | m->turn << 8 | row);
    key = hash_of(key, s->sides[2 * row], 2 * sizeof s->sides[0]);
    key = hash_of(key, &s->markers[2 * row], 2 * sizeof s->markers[0]);
    Part *part = &parts[key % REMEMBERED_PARTS];
    if (part->key != key) {
        Features features;
        describe_district(s, m, row, reach, &features);
        Layer first = weighed(&features, network.district);
        // The units above zero are the next layer's features.
        features.count = 0;
        for (int unit = 0; unit < UNITS; unit++) {
            float amount = ((float *)&first)[unit];
            features.index[features.count] = unit;
            features.amount[features.count] = amount;
            features.count += amount > 0;
        }
        part->share = weighed(&features, network.joining);
        part->key = key;
    }
    return &part->share;
}

static const Layer *houses_share(const State *s, const Moment *m) {
    u64 key = mixed(table_key, m->turn << 8 | NOWHERE);
    key = hash_of(key, s->markers, offsetof(State, here) - offsetof(State, markers));
    Part *part = &parts[key % REMEMBERED_PARTS];
    if (part->key != key) {
        Features features;
        describe_houses(s, m, &features);
        part->share = weighed(&features, network.houses);
        part->key = key;
    }
    return &part->share;
}

// The state must not be in the midst of a Week's end.
static float value_of(const State *s) {
    if (is_over(s)) return final_lead(s);
    Moment moment = moment_of(s);
    u32 reaches[ROWS];
    find_reaches(s, &moment, reaches);
    Layer second = *houses_share(s, &moment);
    for (int row = 0; row < ROWS; row++) {
        const Layer *share = district_share(s, &moment, row, reaches[row]);
#pragma unroll
        for (int at = 0; at < UNITS / LANES; at++) second.of[at] += share->of[at];
    }
    Lanes guess = {0}, zero = {0};
#pragma unroll
    for (int at = 0; at < UNITS / LANES; at++)
        guess += __builtin_wasm_pmax_f32x4(zero, second.of[at]) * network.output.of[at];
    return lead_now(s) + sign_for(moment.side) * (guess[0] + guess[1] + guess[2] + guess[3]);
}
