// The computer's inner loops. `python -m kernel.build` compiles them to WebAssembly, and
// app/hemloch/bots/search.py asks the questions below. It writes their input, and reads their
// answers, at the places that the `place_of_` functions name.

#include "ending.h"
#include "ranking.h"

#define EXPORT(name) __attribute__((export_name(#name)))
#define PLACE(name, address)                                                                       \
    EXPORT(place_of_##name) void *place_of_##name(void) { return address; }

static State state;   // a seat is to act
static State outcome; // where a move from `state` leads
static int rounds;    // how many a search finished
static Turns turns;
static Step options[MOST_OPTIONS];

// All of a state's features, zeros too. benchmarks/learning.py reads it.
static struct {
    float turn_of_match, lead, sign;
    float districts[ROWS][DISTRICT_INPUTS], houses[HOUSE_INPUTS];
} description;

PLACE(fit, &table.network)
PLACE(table, table.districts)
PLACE(network, &network)
PLACE(budget, &budget)
PLACE(state, &state)
PLACE(outcome, &outcome)
PLACE(rounds, &rounds)
PLACE(turns, turns.best)
PLACE(options, options)
PLACE(description, &description)

// Lists the best turn for each idea, and returns how many there are.
EXPORT(list_ideas) int list_ideas(int beam) {
    notice_table();
    find_all_turns(&state, (Breadth){.beam = beam, .alike = 1}, &turns);
    return turns.count;
}

// Lists the one best turn, seen up to `deepest` turns further ahead.
EXPORT(look_ahead) int look_ahead(int beam, int deepest) {
    notice_table();
    // The seat's own turns deserve a closer look than the many replies to them.
    find_all_turns(&state, (Breadth){.beam = 2 * beam, .alike = 3}, &turns);
    begin_search(beam);
    Node *best = plant(&turns);
    search(best, turns.count, &state, deepest);
    copy_turn(best, &turns.best[0]);
    return 1;
}

// The merit of the outcome for the seat to act, by its look alone.
EXPORT(look_at_outcome) float look_at_outcome(void) {
    notice_table();
    close_week(&outcome);
    return sign_for(actor_of(&state)) * value_of(&outcome);
}

// Lists up to `count` of the best turns that really differ, seen as far as the budget allows.
EXPORT(rank_turns) int rank_turns(int beam, int count) {
    notice_table();
    find_all_turns(&state, (Breadth){.beam = 2 * beam, .alike = 3}, &turns);
    begin_search(beam);
    rounds = rank(&turns, &state, least(count, MOST_TURNS));
    return turns.count;
}

// Lists an empty turn with the outcome's merit for the seat to act, and then the turns that follow.
EXPORT(foresee_outcome) int foresee_outcome(int beam, int most_rounds) {
    notice_table();
    begin_search(beam);
    rounds = foresee(&state, &outcome, most_rounds, &turns);
    return turns.count;
}

// Lists the best turn by trying everything, or none if the budget runs out.
EXPORT(solve_ending) int solve_ending(float low, float high) {
    notice_table();
    return solve_turn(&state, low, high, &turns.best[0]);
}

// For the test against the engine: lists the state's options, and returns how many there are.
EXPORT(list_options) int list_options(void) { return options_at(&state, options); }

// For the same test: takes one of the options listed.
EXPORT(take_option) void take_option(int index) { take(&state, options[index]); }

static void spread_out(const Features *features, float *amounts) {
    for (int i = 0; i < features->count; i++) amounts[features->index[i]] = features->amount[i];
}

// For fitting: describes the outcome. False if the match is over, and `lead` is final.
EXPORT(describe_outcome) bool describe_outcome(void) {
    State *s = &outcome;
    close_week(s);
    __builtin_memset(&description, 0, sizeof description);
    if (is_over(s)) {
        description.lead = final_lead(s);
        return false;
    }
    Moment moment = moment_of(s);
    description.turn_of_match = moment.night * DAWN_TURN + moment.turn % DAWN_TURN;
    description.lead = lead_now(s);
    description.sign = sign_for(moment.side);
    Features features;
    u32 reaches[ROWS];
    find_reaches(s, &moment, reaches);
    for (int row = 0; row < ROWS; row++) {
        describe_district(s, &moment, row, reaches[row], &features);
        spread_out(&features, description.districts[row]);
    }
    describe_houses(s, &moment, &features);
    spread_out(&features, description.houses);
    return true;
}
