// Influence and goals, as in app/hemloch/engine/influence.py.
#pragma once
#include "markers.h"

// How much of a goal the seat has, less what the goal needs.
static int beyond_goal(const State *s, const Hope *hope) {
    int seat = hope->seat, have = 0;
    switch (hope->need) {
    case MAJORITY: {
        const u32 *markers = &s->markers[2 * hope->count];
        return count_of(markers[seat]) - count_of(markers[1 - seat]) - 1;
    }
    case DISTRICTS:
        for (int row = 0; row < ROWS; row++) have += s->markers[2 * row + seat] != 0;
        break;
    case GROUP:
        for (int row = 0; row < ROWS; row++)
            have = most(have, largest_group(s->markers[2 * row + seat]));
        break;
    case COHORT:
        have = size_of(s->cohorts[seat], KINDS);
        break;
    case ITEM_KINDS:
        have = count_of(kinds_in(s->face_up[seat], ITEMS));
        break;
    }
    return have - (int)hope->count;
}

// Orange's lead in Influence if the match ended now, without the Agendas.
static int lead_now(const State *s) {
    int items = size_of(s->face_up[0], ITEMS) - size_of(s->face_up[1], ITEMS);
    int lead = items + sign_of(items) + s->support[0] - s->support[1];
    lead += size_of(s->cohorts[0], KINDS) - size_of(s->cohorts[1], KINDS);
    for (int at = 0; at < 2 * ROWS; at++)
        lead += sign_for(at % 2) * marker_influence(s->markers[at]);
    return lead;
}

// Orange's lead at the end. Placed Markers only break a tie, so they add a half to one.
static float final_lead(const State *s) {
    float lead = lead_now(s);
    for (const Hope *hope = table.hopes; hope < table.hopes + table.hope_count; hope++)
        if (beyond_goal(s, hope) >= 0) lead += sign_for(hope->seat) * hope->worth;
    bool tied = __builtin_fabsf(lead) < 0.01f; // thirds of a supposed Agenda may not add up exactly
    return tied ? 0.5f * sign_of(placed(s, 0) - placed(s, 1)) : lead;
}
