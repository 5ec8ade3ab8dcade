/* Counts the steps of a run and says which mutant is on. ../probe.rs describes its two files.
   Programs redefine `int`, so the word isn't used here. */
#include <stdio.h>
static long gainsay_mutant = -1;
static unsigned long gainsay_steps, gainsay_due, gainsay_limit, gainsay_written, gainsay_hits[999999];
static FILE *gainsay_trace;

static void gainsay_check(long site) {
    unsigned long hits = ++gainsay_hits[site];
    if (gainsay_mutant < 0) {
        FILE *order = fopen("gainsay-mutant", "r");
        if (!order || fscanf(order, "%ld %lu", &gainsay_mutant, &gainsay_limit) != 2) __builtin_trap();
        fclose(order);
        if (gainsay_mutant) gainsay_due = gainsay_limit;
        else gainsay_trace = fopen("gainsay-trace", "w");
    }
    if (gainsay_steps > gainsay_limit) {
        fputs("gainsay: too many steps", stderr);
        __builtin_trap();
    }
    if (gainsay_trace && (!(hits & (hits - 1)) || gainsay_steps > gainsay_written + gainsay_written / 8 + 64)) {
        fprintf(gainsay_trace, "%ld %lu %lu\n", site, hits, gainsay_written = gainsay_steps);
        fflush(gainsay_trace);
    }
}

__attribute__((noinline)) static long gainsay_site(long site) {
    if (++gainsay_steps > gainsay_due) gainsay_check(site);
    return gainsay_mutant;
}
