// Wrong: trusts a slot of its hash table without comparing the fields.
// Fails on about one in 3,000 uniformly random cases with N and H up to 10.
#include <stdio.h>

// Each turn of each piece, as the bits of its columns from the left, lowest bit at the bottom.
static const unsigned SHAPES[3][4][3] = {
    {{1, 3, 1}, {7, 2, 0}, {2, 3, 2}, {2, 7, 0}},
    {{1, 1, 3}, {7, 1, 0}, {3, 2, 2}, {4, 7, 0}},
    {{3, 1, 1}, {7, 4, 0}, {2, 2, 3}, {1, 7, 0}},
};
typedef struct { unsigned col[4]; } Field;
enum { SLOTS = 1 << 14, FREE = 99 };
static struct { short game; char at, budget; } failed[SLOTS];
static int game, n, h, terms[20], cannons[21];
static unsigned furthest;

static int top(unsigned col) { return col ? 32 - __builtin_clz(col) : 0; }

static int wins(unsigned i, Field f, int budget) {
    if (budget < 0) return 0;
    if (i >= (unsigned)n) return 1;
    if (i > furthest) furthest = i;
    unsigned hash = i;
    for (int c = 0; c < 4; c++) {
        while (__builtin_popcount(f.col[c]) > cannons[i] + 1) f.col[c] &= f.col[c] - 1;
        hash = (hash ^ hash >> 15 ^ f.col[c]) * 2654435761u;
    }
    unsigned slot = hash >> 18;
    if (failed[slot].game == game && failed[slot].at == (char)i && failed[slot].budget >= budget)
        return 0;
    if (terms[i] == -2) {
        if (wins(i + 2, f, budget) || wins(i + 1, f, budget)) return 1;
    } else if (terms[i] == -1) {
        for (int c = 0; c < 4; c++) {
            Field g = f;
            g.col[c] = 0;
            if (wins(i + 1, g, budget)) return 1;
        }
        for (int r = 0; r < h; r++) {
            Field g;
            for (int c = 0; c < 4; c++) g.col[c] = f.col[c] % (1u << r) | f.col[c] >> (r + 1) << r;
            if (wins(i + 1, g, budget)) return 1;
        }
        if (wins(i + 1, f, budget)) return 1;
    } else {
        for (int turns = 0; turns < 4; turns++) {
            const unsigned *shape = SHAPES[terms[i] - 1][turns];
            int width = shape[2] ? 3 : 2;
            for (int x = 0; x + width <= 4; x++) {
                int y = 0;
                for (int c = 0; c < width; c++) {
                    int rest = top(f.col[x + c]) - __builtin_ctz(shape[c]);
                    if (rest > y) y = rest;
                }
                if (y + 5 - width > h) continue;
                Field g = f;
                for (int c = 0; c < width; c++) g.col[x + c] |= shape[c] << y;
                if (wins(i + 1, g, budget == FREE ? FREE : budget - turns)) return 1;
            }
        }
    }
    failed[slot].game = game;
    failed[slot].at = i;
    failed[slot].budget = budget;
    return 0;
}

int main(void) {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    for (game = 1; game <= cases && scanf("%d %d", &n, &h) == 2; game++) {
        for (int i = 0; i < n; i++)
            if (scanf("%d", &terms[i]) != 1) return 1;
        cannons[n] = furthest = 0;
        for (int i = n - 1; i >= 0; i--) cannons[i] = cannons[i + 1] + (terms[i] == -1);
        Field empty = {{0}};
        if (!wins(0, empty, FREE)) {
            printf("Lose at %u\n", furthest + 1);
            continue;
        }
        int budget = 0;
        while (!wins(0, empty, budget)) budget++;
        printf("Win, rotation: %d\n", budget);
    }
    return 0;
}
