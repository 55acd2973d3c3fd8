// A Night's stages and a Week's end, as in night.py and seizure.py of app/hemloch/engine.
#pragma once
#include "effects.h"

// The Minion or Leader that a Spoil brings.
static Step *bribes(const State *s, const Spoil *spoil, Step *out) {
    out = each_to(out, PLAY, available(s, spoil->minions), EVERY_ROW);
    if (spoil->leader == NOWHERE || has_leader(s, spoil->leader)) return out;
    return each_to(out, PLAY, just(LEADER), just(spoil->leader));
}

static Step *special_actions(const State *s, int seat, Step *out) {
    out = each_of(out, RECRUIT, available(s, ANY_TYPE));
    out = each_of(out, USE, kinds_in(s->face_up[seat], ITEMS));
    out = each_to(out, DEPLOY, kinds_in(s->cohorts[seat], KINDS), EVERY_ROW);
    *out++ = (Step){.verb = PASS};
    return out;
}

// A Spoil, Item or Seizure is fully resolved.
static void rest(State *s) {
    s->source = BETWEEN_TURNS;
    s->here = NOWHERE;
    s->triggered = 0;
    s->can_trigger = false;
}

// Supremacy passes, but not after a Week's last Night (R3).
static void dawn(State *s) {
    s->spoils = 0;
    bool week_goes_on = (table.night + 1) % NIGHTS_IN_A_WEEK;
    if (week_goes_on) s->supremacy = 1 - s->supremacy;
    owe(s, (Task){.does = week_goes_on ? CHANCE : SEIZURE});
}

static void begin_seizures(State *s) {
    owe(s, (Task){.does = CLEAR});
    owe(s, (Task){.does = REST});
    for (int i = NIGHTS_IN_A_WEEK - 1; i >= 0; i--)
        owe(s, (Task){.does = SEIZE, .what = table.nights[i].markers, .from = table.nights[i].row});
}

static void owe_markers(State *s, int seat, int markers) {
    for (int i = 0; i < markers; i++) owe(s, (Task){.does = MARK, .seat = seat, .from = HERE});
}

// The stronger seat places Markers, or both on a tie (R9), and then the seat with a Leader.
static void seize(State *s, int row, int markers) {
    const u8 *orange = s->sides[2 * row], *blue = s->sides[2 * row + 1];
    int lead = strength(orange, row) - strength(blue, row);
    s->source = AT_WEEKS_END;
    s->here = row;
    if (has_leader(s, row))
        owe(s, (Task){.does = REWARD_LEADER, .seat = blue[LEADER], .from = row});
    if (lead == 0) {
        owe_markers(s, 1 - s->supremacy, markers);
        owe_markers(s, s->supremacy, markers);
    } else {
        owe_markers(s, lead < 0, markers);
    }
}

// Used Items and Leaders go back; after Week 1 each side is cut down, the holder's first (R11).
static void clear(State *s) {
    for (int seat = 0; seat < 2; seat++) {
        for (int item = 0; item < ITEMS; item++) {
            s->supply[FIRST_ITEM + item] += s->face_down[seat][item];
            s->face_down[seat][item] = 0;
        }
        for (int row = 0; row < ROWS; row++) s->sides[2 * row + seat][LEADER] = 0;
    }
    if (table.night == NIGHTS - 1) return;
    owe(s, (Task){.does = CHANCE});
    owe(s, (Task){.does = REST});
    for (int turn = 1; turn >= 0; turn--)
        for (int row = ROWS - 1; row >= 0; row--)
            owe(s, (Task){.does = CULL, .seat = s->supremacy ^ turn, .from = row});
}

static Step *culls(State *s, int seat, int row, Step *out) {
    const u8 *side = s->sides[2 * row + seat];
    if (size_of(side, SERVITOR) <= KEPT_AFTER_A_WEEK) return out;
    s->source = AT_WEEKS_END;
    s->here = row;
    return each(out, DISCARD, kinds_in(side, SERVITOR), row, seat);
}

// Writes the task's options at `out`, and returns the place after them. A task that never has any
// is carried out here.
static Step *options_of(State *s, Task task, Step *out) {
    int seat = task.seat, row = task.from;
    switch (task.does) {
    case SPOIL:
        return each_of(out, SPOIL, s->spoils);
    case BRIBE:
        return bribes(s, &table.spoils[task.what], out);
    case SPECIAL:
        return special_actions(s, seat, out);
    case CULL:
        return culls(s, seat, row, out);
    case SCHEME:
        s->here = row;
        owe_ability(s, &table.districts[row].scheme, seat);
        break;
    case REST:
        rest(s);
        break;
    case DAWN:
        dawn(s);
        break;
    case SEIZURE:
        begin_seizures(s);
        break;
    case SEIZE:
        seize(s, row, task.what);
        break;
    case REWARD_LEADER:
        owe_markers(s, seat, 1);
        break;
    case CLEAR:
        clear(s);
        break;
    default:
        return options_of_effect(s, task, out);
    }
    return out;
}
