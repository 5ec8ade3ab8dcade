/* Counts what a traced native program does, in the memory that trace.rs describes. The compiler puts the
   calls to these functions into the program. */
enum { TRACE = 4, COUNTER_BITS = 13, PAIRS = 1024, PAIRS_PER_SITE = 4 };

struct trace {
    uint64_t library_cost;
    uint32_t counters[1 << COUNTER_BITS];
    int64_t pairs[PAIRS][2];
};

/* A fresh run counts here, unseen. */
static struct trace unshared, *trace = &unshared;
static uint32_t previous;

static void share_trace(void) {
    long shared = CALL(mmap, (void *)0, sizeof *trace, PROT_READ | PROT_WRITE, MAP_SHARED, TRACE, 0L);
    if (shared != -1) {
        trace = (struct trace *)shared;
    }
    CALL(close, TRACE);
}

static uint32_t mix(uint64_t number) {
    return (number * 0x9e3779b97f4a7c15) >> (64 - COUNTER_BITS);
}

/* The caller, wherever the program was loaded. */
#define SITE mix((uintptr_t)__builtin_return_address(0) - (uintptr_t)share_trace)

void __sanitizer_cov_trace_pc(void) {
    uint32_t site = SITE;
    trace->counters[site ^ previous]++;
    /* The shift tells the edge from A to B from its reverse. */
    previous = site >> 1;
}

static void compare(uint32_t site, int is_constant, int64_t left, int64_t right) {
    if (left != right) {
        uint32_t place = (site + mix(left ^ right) % PAIRS_PER_SITE) % (PAIRS / 2);
        int64_t *pair = trace->pairs[is_constant ? place : PAIRS / 2 + place];
        pair[0] = left;
        pair[1] = right;
    }
}

#define COMPARISONS(bytes, bits)                                                       \
    void __sanitizer_cov_trace_cmp##bytes(uint##bits##_t left, uint##bits##_t right) { \
        compare(SITE, 0, (int##bits##_t)left, (int##bits##_t)right);                   \
    }                                                                                  \
    void __sanitizer_cov_trace_const_cmp##bytes(uint##bits##_t left, uint##bits##_t right) { \
        compare(SITE, 1, (int##bits##_t)left, (int##bits##_t)right);                   \
    }
COMPARISONS(1, 8)
COMPARISONS(2, 16)
COMPARISONS(4, 32)
COMPARISONS(8, 64)

/* `cases` holds their number, their width in bits, and then each of them. */
void __sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases) {
    enum { MOST = 16 };
    int spare = cases[1] < 64 ? 64 - (int)cases[1] : 0;
    for (uint32_t at = 0; at < cases[0] && at < MOST; at++) {
        compare(SITE + PAIRS_PER_SITE * at, 1, (int64_t)(cases[2 + at] << spare) >> spare,
                (int64_t)(value << spare) >> spare);
    }
}

void __sanitizer_cov_trace_cmpf(float left, float right) {
    (void)left, (void)right;
}

void __sanitizer_cov_trace_cmpd(double left, double right) {
    (void)left, (void)right;
}

/* Erasing from the front of a vector, or strlen in a loop's condition, is quadratic inside the C library.
   The linker's --wrap sends the calls here. About this many bytes take as long as a block of code. */
enum { BYTES_PER_BLOCK = 64 };

#define SIZED(result, name, first, second)                      \
    extern result __real_##name(first, second, size_t);         \
    result __wrap_##name(first one, second other, size_t size) { \
        trace->library_cost += size / BYTES_PER_BLOCK;          \
        return __real_##name(one, other, size);                 \
    }
SIZED(void *, memcpy, void *, const void *)
SIZED(void *, memmove, void *, const void *)
SIZED(void *, memset, void *, int)
SIZED(int, memcmp, const void *, const void *)

extern size_t __real_strlen(const char *);

size_t __wrap_strlen(const char *text) {
    size_t size = __real_strlen(text);
    trace->library_cost += size / BYTES_PER_BLOCK;
    return size;
}
