// What the kernel knows of a match. app/hemloch/bots/encoding.py writes these structures, and
// lists the kinds, scopes, needs and tasks in the same order.
#pragma once
#include "bits.h"

enum {
    ROWS = 4,
    EVERY_ROW = (1 << ROWS) - 1,
    NOWHERE = ROWS,
    SPOILS = 10,
    SPOILS_REVEALED = 5,
    ITEMS = 3,
    MARKERS = 12,
    SUPPORTING_MARKERS = 24,
    KEPT_AFTER_A_WEEK = 2,
    NIGHTS = 8,
    NIGHTS_IN_A_WEEK = 4,
    FIRST_SPECIAL = 4, // a Night's turns are 0 to 3 for its Spoils, then its Special Actions
    DAWN_TURN = 6,
    MOST_OPTIONS = 456, // to shift any of 6 Markers to any of 19 spaces, in each District
    MOST_TASKS = 26,
    MOST_HOPES = 16,
};

// The four dealt types come first. Each name also counts the kinds before it, so the first
// `SERVITOR` cards of a pile are its five types, and the first `LEADER` its Minions.
enum Kind { MASQUED = 4, SERVITOR, LEADER, KINDS };
enum { ANY_TYPE = (1 << SERVITOR) - 1, FIRST_ITEM = SERVITOR + 1 /* in the supply */ };
enum Scope { HERE, ELSEWHERE, ANYWHERE, NEIGHBOURING, FIRST_ROW /* and each row after it */ };
enum Whose { OWN, RIVAL, EITHER };
enum Need { MAJORITY, DISTRICTS, GROUP, COHORT, ITEM_KINDS, NEEDS };
enum Source { BETWEEN_TURNS, IN_A_CARD, AT_WEEKS_END };

// An effect, the verb of a step, or a stage of the match.
// clang-format off
enum Do {
    TAKE, READY, RECRUIT, PLAY, DEPLOY, WITHDRAW, MOVE, DISCARD, MARK, SHIFT, SUPPORT,
    UNMARK, SWAP, STEAL,
    EFFECTS, // the networks have inputs for each
    USE = EFFECTS, PASS, SPOIL, BRIBE, SCHEME, REST, SPECIAL, DAWN, SEIZURE, SEIZE,
    REWARD_LEADER, CLEAR, CULL, CHANCE,
};
// clang-format on

// A piece of work still owed.
typedef struct {
    u8 does, seat;
    u8 what;      // an effect's kinds or Items, a bit each; a bribe's Spoil; a Seizure's Markers
    u8 from : 3;  // an effect's scope, or the row of a stage that concerns one District
    u8 to : 3;    // the scope that a move goes to
    u8 whose : 2; // whose cards or Markers the effect is on
} Task;

typedef struct {
    u32 count;
    Task effects[4];
} Ability;

typedef struct {
    u8 verb;
    u8 what; // a kind, an Item, a Spoil or a space
    u8 row : 4;
    u8 side : 4; // whose card is moved or discarded
    u8 to;       // a row, the space of a shift, or the rival's kind in a swap
} Step;

typedef struct {
    u32 spaces, home, schemer, back;
    Ability scheme;
} District;

typedef struct {
    u32 minions; // a bit for each kind
    u32 leader;  // a row, or NOWHERE
    Ability ability;
} Spoil;

// As in app/hemloch/bots/stakes.py.
typedef struct {
    float sure, markers, seizures, later;
} Stake;

// A goal that a seat may have, and what it is worth on average. A majority's `count` is its row.
typedef struct {
    u32 seat, need, count;
    float worth;
} Hope;

// All that stays the same until the next Night card.
typedef struct {
    u32 network; // a checksum of the weights
    u32 known;   // whether they were fitted to just these cards
    District districts[ROWS];
    Spoil spoils[SPOILS];
    Ability items[ITEMS];
    u32 night;  // from 0
    u32 opener; // the seat that held Supremacy as this Week began
    struct {
        u8 row, markers;
    } nights[NIGHTS_IN_A_WEEK];
    Stake stakes[2][ROWS]; // during this Night, and after it
    u32 hope_count;
    Hope hopes[MOST_HOPES];
} Table;

// A pile counts its cards by kind. Piles are padded, and nothing is left over from an earlier
// use, so that equal states have equal bytes and can be hashed a word at a time.
typedef struct {
    u8 sides[2 * ROWS][8]; // by 2 * row + seat
    u32 markers[2 * ROWS]; // likewise, with a bit for each space
    u8 cohorts[2][8], face_up[2][4], face_down[2][4], supply[12], support[2];
    u16 spoils; // a bit for each that is revealed and unused
    u8 here;
    u8 triggered; // a bit for each row
    u8 can_trigger, supremacy, source;
    u8 owed, padding[2];
    Task queue[MOST_TASKS]; // the last of the `owed` tasks comes first
} __attribute__((aligned(8))) State;

static Table table;

// Values are orange's lead, so what is good for blue counts against them.
static inline int sign_for(int seat) { return 1 - 2 * seat; }
