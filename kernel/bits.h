// Small numbers, sets held as bits, and hashing.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;

static inline int least(int a, int b) { return a < b ? a : b; }
static inline int most(int a, int b) { return a > b ? a : b; }
static inline int within(int low, int value, int high) { return most(low, least(value, high)); }
static inline int sign_of(int value) { return (value > 0) - (value < 0); }

static inline u32 just(int member) { return 1u << member; }
static inline bool has(u32 set, int member) { return set >> member & 1; }
static inline int count_of(u32 set) { return __builtin_popcount(set); }

// A loop over the members of a set, from the lowest.
#define EACH_BIT(member, set)                                                                      \
    for (u32 left_##member = (set), member;                                                        \
         left_##member && (member = __builtin_ctz(left_##member), true);                           \
         left_##member &= left_##member - 1)

static inline u64 mixed(u64 hash, u64 word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

// Only whole words count.
static inline u64 hash_of(u64 hash, const void *bytes, int size) {
    for (int at = 0; at + 8 <= size; at += 8) {
        u64 word;
        __builtin_memcpy(&word, (const u8 *)bytes + at, 8);
        hash = mixed(hash, word);
    }
    return hash;
}
