/* The fork server of native programs. It is linked or loaded into the program, and takes over once the
   C library is ready but before the program's initialisers. cell/linux/server.rs describes its messages. */
#define _GNU_SOURCE
#include <link.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SOCKET = 3 };

/* Programs call their own things read, write and wait, so the server goes to the kernel directly. */
#define CALL(name, ...) syscall(SYS_##name, __VA_ARGS__)
#if __GLIBC__ == 2 && __GLIBC_MINOR__ >= 34
#define FORK _Fork
#else
#define FORK fork
#endif

static int64_t microseconds(const struct rusage *usage) {
    return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000LL + usage->ru_utime.tv_usec +
           usage->ru_stime.tv_usec;
}

#include "clock.c"
#include "rewind.c"
#ifdef TRACED
#include "trace.c"
#endif

/* std::ios_base::Init, if the program uses C++ streams. Setting them up once saves every run the work. */
extern void _ZNSt8ios_base4InitC1Ev(void *) __attribute__((weak));
extern void _ZNSt8ios_base4InitD1Ev(void *) __attribute__((weak));
extern int __cxa_atexit(void (*)(void *), void *, void *);

/* fork copies a mapping's page table only if something was written to it. Otherwise every child faults the
   program's code in again, nearly half of a small run's faults. So write a byte back, and load the rest. */
static void keep_code_mapped(void) {
    enum { LARGEST = 4 << 20, POPULATE_READ = 22 };
    extern const ElfW(Ehdr) __ehdr_start __attribute__((weak));
    if (!&__ehdr_start || __ehdr_start.e_type != ET_EXEC) {
        return;
    }
    const ElfW(Phdr) *segment = (const void *)((const char *)&__ehdr_start + __ehdr_start.e_phoff);
    for (int left = __ehdr_start.e_phnum; left > 0; left--, segment++) {
        uintptr_t start = segment->p_vaddr & -segment->p_align;
        size_t length = segment->p_vaddr + segment->p_filesz - start;
        long rights = PROT_READ | (segment->p_flags & PF_X ? PROT_EXEC : 0);
        if (segment->p_type != PT_LOAD || segment->p_flags & PF_W || length > LARGEST ||
            CALL(mprotect, start, length, rights | PROT_WRITE) != 0) {
            continue;
        }
        *(volatile char *)start = *(volatile char *)start;
        CALL(mprotect, start, length, rights);
        CALL(madvise, start, length, POPULATE_READ);
    }
}

static void serve(int count, char **arguments, char **environment) {
    static struct {
        int64_t clock_shift;
        char arguments[4088];
    } request;
    int64_t reply[4] = {0};
    (void)environment;
    if (CALL(fcntl, SOCKET, 1 /* F_GETFD */) < 0) {
        return; /* A fresh run. */
    }
#ifdef PRELOADED
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");
#endif
    if (_ZNSt8ios_base4InitC1Ev) {
        _ZNSt8ios_base4InitC1Ev(&request);
        /* The last Init to be destroyed flushes cout, which matters after sync_with_stdio(false). */
        __cxa_atexit(_ZNSt8ios_base4InitD1Ev, &request, (void *)0);
    }
    keep_code_mapped();
#ifdef TRACED
    share_trace();
#endif
    struct rewinder *rewinder = plan_rewinding();
    while (CALL(write, SOCKET, reply, sizeof reply) > 0 && CALL(read, SOCKET, &request, sizeof request) > 0) {
        int status = 0;
        struct rusage usage;
        pid_t child = FORK();
        if (child == 0) {
            if (!mark(rewinder, &request, sizeof request)) {
                CALL(close, SOCKET);
            }
            char *next = request.arguments;
            clock_shift = request.clock_shift;
            for (int at = 1; at < count; at++) {
                arguments[at] = next;
                while (*next++) {
                }
            }
            return;
        }
        if (child < 0 || CALL(wait4, child, &status, 0, &usage) != child) {
            break;
        }
        reply[0] = status;
        reply[1] = microseconds(&usage) - forget_child(rewinder);
        reply[2] = usage.ru_maxrss;
        /* Orphans become this process's children. */
        reply[3] = CALL(wait4, -1, &status, WNOHANG | __WALL, (void *)0) >= 0;
    }
    CALL(exit_group, 0);
}

/* A library's initialisers run before all of the program's. */
#ifdef PRELOADED
#define SECTION ".init_array"
#else
#define SECTION ".preinit_array"
#endif
__attribute__((section(SECTION), used)) static void (*entry)(int, char **, char **) = serve;
