/* The calendar clock, ahead by as many seconds as a request asks. A generator that seeds itself from the
   clock then differs on every run. The definitions are weak, since programs use these names for variables. */
#include <sys/time.h>
#include <time.h>

static int64_t clock_shift;

#ifdef PRELOADED
#define __real_clock_gettime clock_gettime
#else
/* The linker's --wrap sends every call here, those of the C++ and Rust libraries too. */
extern int __real_clock_gettime(clockid_t, struct timespec *);

int __wrap_clock_gettime(clockid_t which, struct timespec *now) {
    int result = __real_clock_gettime(which, now);
    if (result == 0 && which == CLOCK_REALTIME) {
        now->tv_sec += clock_shift;
    }
    return result;
}
#endif

static struct timespec shifted(clockid_t which) {
    struct timespec now = {0};
    __real_clock_gettime(which, &now);
    now.tv_sec += clock_shift;
    return now;
}

__attribute__((weak)) time_t time(time_t *copy) {
    time_t now = shifted(CLOCK_REALTIME).tv_sec;
    return copy ? *copy = now : now;
}

/* Its declaration differs between C libraries, so it is defined under another name. */
__attribute__((weak)) int shifted_gettimeofday(struct timeval *, void *) __asm__("gettimeofday");

int shifted_gettimeofday(struct timeval *day, void *zone) {
    struct timespec now = shifted(CLOCK_REALTIME);
    if (day) {
        *day = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    }
    return zone ? (int)CALL(gettimeofday, (void *)0, zone) : 0;
}
