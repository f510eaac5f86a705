/* The Grundy number of laying L-trominoes on an empty board of up to 7 by 7, as one would write it for the occasion:
   bitboards, regions solved apart and pushed into a corner, and one flat hash table. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define TABLE_BITS 24
#define TOP_ROW 0xffull
#define LEFT_COLUMN 0x0101010101010101ull

/* A region takes the low 56 bits, and its number the top 8. */
static uint64_t table[1 << TABLE_BITS];

static unsigned sum_of_regions(uint64_t empty);

static uint64_t *entry_of(uint64_t region) {
    uint64_t index = (region * 0xd6e8feb86659fd93ull) >> (64 - TABLE_BITS);
    while (table[index] != 0 && table[index] << 8 != region << 8) index = (index + 1) & ((1 << TABLE_BITS) - 1);
    return &table[index];
}

static unsigned grundy(uint64_t region) {
    /* The four ways to leave one cell out of a 2 by 2 block. */
    static const int cells[4][3] = {{1, 8, 9}, {0, 8, 9}, {0, 1, 9}, {0, 1, 8}};
    while ((region & TOP_ROW) == 0) region >>= 8;
    while ((region & LEFT_COLUMN) == 0) region >>= 1;
    uint64_t known = *entry_of(region), reached = 0;
    if (known != 0) return known >> 56;
    for (int way = 0; way < 4; way++) {
        const int *at = cells[way];
        uint64_t piece = 1ull << at[0] | 1ull << at[1] | 1ull << at[2];
        for (uint64_t blocks = region >> at[0] & region >> at[1] & region >> at[2]; blocks; blocks &= blocks - 1)
            reached |= 1ull << sum_of_regions(region & ~(piece << __builtin_ctzll(blocks)));
    }
    uint64_t mex = __builtin_ctzll(~reached);
    *entry_of(region) = mex << 56 | region;
    return mex;
}

static unsigned sum_of_regions(uint64_t empty) {
    unsigned sum = 0;
    while (empty != 0) {
        uint64_t region = 0;
        for (uint64_t grown = empty & -empty; grown != region;) {
            region = grown;
            grown = empty & (region | region << 1 | region >> 1 | region << 8 | region >> 8);
        }
        empty &= ~region;
        if (__builtin_popcountll(region) >= 3) sum ^= grundy(region);
    }
    return sum;
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    uint64_t row = (1ull << atoi(arguments[2])) - 1, empty = 0;
    for (int rows = atoi(arguments[1]); rows > 0; rows--) empty = empty << 8 | row;
    printf("%u\n", sum_of_regions(empty));
}
