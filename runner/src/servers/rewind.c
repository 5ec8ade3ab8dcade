/* Lets a child of the fork server run a simple program again and again, by putting its memory and registers back.

   A process is its memory, its registers and what the kernel holds for it. The first two are restored whole. For
   the third, the kernel hands every system call to a handler here (Syscall User Dispatch, Linux 5.11). Those that
   leave nothing behind, or only what a rewind undoes, are carried out. At any other the handler takes itself away,
   and the process goes on as an ordinary fork that ends with its run.

   The handler may meet a program that has overwritten all of its data. So it calls no library, and keeps what it
   needs in a mapping of its own, which it finds through the signal stack. */
#if defined(__x86_64__) && __GLIBC__ == 2 && __GLIBC_MINOR__ >= 34 && !defined(PRELOADED)
#include <fcntl.h>
#include <signal.h>
#include <ucontext.h>

enum {
    PAGE = 4096,
    /* Beyond this, copying costs what a fork does. */
    MOST_SAVED = 128 * PAGE,
    MOST_SPANS = 64,
    /* Copying this many empty pages is quicker than asking the kernel to drop them. */
    SMALL_GAP = 4 * PAGE,
    /* A handled call costs a few microseconds more, so a run with many is better off as a fork. */
    MOST_CALLS = 200,
    /* A child that has used this much is not rewound. They bound what a run can learn of earlier ones from
       its clock, and the error in its peak memory. */
    MOST_MICROSECONDS = 10000,
    MOST_GROWTH_KIB = 2048,
    /* After this many children in a row that ran only once, the next few don't try. */
    PATIENCE = 4,
    PAUSE = 60,
};
enum { SET_DISPATCH = 59, DISPATCH_OFF = 0, DISPATCH_ON = 1, LET_PASS = 0, HANDLE = 1, MARK = 0x3fffffff };

struct span {
    char *start;
    size_t length;
    /* Otherwise it is anonymous memory that nothing had touched. */
    int is_saved;
};

struct rewinder {
    char signal_stack[16 * PAGE];
    char saved_frame[16 * PAGE];
    char saved_memory[MOST_SAVED];
    struct span spans[MOST_SPANS];
    int span_count;
    size_t saved_length;
    volatile char selector;
    long heap_end, first_peak;
    int is_marked, calls, has_opened, has_moved_heap, rewinds, misses;
    int64_t reply[4];
    /* Microseconds of the child's CPU time that it has told gainsay of. */
    int64_t reported;
};

static long kernel(long number, long a, long b, long c, long d) {
    register long fourth __asm__("r10") = d, fifth __asm__("r8") = 0;
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(fourth), "r"(fifth)
                     : "rcx", "r11", "memory");
    return number;
}

static void copy(void *to, const void *from, size_t length) {
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(length) : : "memory");
}

/* The one place whose system call is never handled: the return from the handler. */
extern char gainsay_return[] __attribute__((visibility("hidden")));
enum { RETURN_LENGTH = 8 };
__asm__(".pushsection .text\ngainsay_return: mov $15, %eax\nsyscall\nhlt\n.popsection");

static void set_handler(void *handler) {
    enum { HAS_RESTORER = 0x04000000 };
    long action[] = {(long)handler, SA_SIGINFO | SA_ONSTACK | HAS_RESTORER, (long)gainsay_return, 0};
    kernel(SYS_rt_sigaction, SIGSYS, (long)action, 0, 8);
}

static int add_span(struct rewinder *self, char *start, size_t length, int is_saved) {
    struct span *last = self->span_count ? &self->spans[self->span_count - 1] : 0;
    if (last && last->start + last->length == start && last->is_saved == is_saved) {
        last->length += length;
        return 1;
    }
    if (self->span_count == MOST_SPANS) {
        return 0;
    }
    self->spans[self->span_count++] = (struct span){start, length, is_saved};
    return 1;
}

/* Sorts the pages of an anonymous mapping by whether they hold anything. proc_pid_pagemap(5) has the bits. */
static int add_anonymous(struct rewinder *self, long pagemap, char *start, char *end) {
    uint64_t *entries = (uint64_t *)self->saved_frame;
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    while (start < end) {
        size_t wanted = (size_t)(end - start) / PAGE * 8;
        wanted = wanted < sizeof self->saved_frame ? wanted : sizeof self->saved_frame;
        if (kernel(SYS_pread64, pagemap, (long)entries, wanted, (uintptr_t)start / PAGE * 8) != (long)wanted) {
            return 0;
        }
        for (size_t at = 0; at < wanted / 8; at++, start += PAGE) {
            int is_near_the_stack_pointer = (uintptr_t)start > here - 2 * PAGE && (uintptr_t)start < here + PAGE;
            if (!add_span(self, start, PAGE, entries[at] >> 62 || is_near_the_stack_pointer)) {
                return 0;
            }
        }
    }
    return 1;
}

/* The stack may grow down from `start` as far as its limit, if nothing else is mapped there. */
static int add_room_for_stack(struct rewinder *self, char *previous_end, char *start, char *end) {
    struct rlimit limit = {0};
    kernel(SYS_getrlimit, RLIMIT_STACK, (long)&limit, 0, 0);
    size_t most = limit.rlim_cur & -PAGE, used = end - start;
    return used < most && most < (size_t)(end - previous_end) && add_span(self, end - most, most - used, 0);
}

static char *hexadecimal(char **text) {
    uintptr_t number = 0;
    for (char digit; (digit = *(*text)++) != '-' && digit != ' ';) {
        number = 16 * number + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
    }
    return (char *)number;
}

/* Lists all private memory that can be written, from lines such as "4c0000-4c8000 rw-p 000bf000 fe:00 12 /name". */
static int add_mappings(struct rewinder *self, long maps, long pagemap) {
    char *line = self->saved_memory, *text_end = line, *previous_end = 0;
    for (long length; (length = kernel(SYS_read, maps, (long)text_end, line + MOST_SAVED - text_end, 0));) {
        if (length < 0) {
            return 0;
        }
        text_end += length;
    }
    while (line < text_end) {
        char *start = hexadecimal(&line), *end = hexadecimal(&line), *rights = line;
        for (int spaces = 0; spaces < 3;) {
            spaces += *line++ == ' ';
        }
        char *here = __builtin_frame_address(0);
        if (start <= here && here < end && !add_room_for_stack(self, previous_end, start, end)) {
            return 0;
        }
        previous_end = end;
        if (rights[1] == 'w' && rights[3] == 'p' &&
            !(*line == '0' ? add_anonymous(self, pagemap, start, end) : add_span(self, start, end - start, 1))) {
            return 0;
        }
        while (*line++ != '\n') {
        }
    }
    for (struct span *span = self->spans; span < self->spans + self->span_count; span++) {
        span->is_saved |= span->length <= SMALL_GAP;
        self->saved_length += span->is_saved ? span->length : 0;
    }
    return self->saved_length > 0 && self->saved_length <= MOST_SAVED;
}

/* In the server, whose memory must not change afterwards but for its stack and the request. Null if the
   program or the kernel doesn't suit. */
static struct rewinder *plan_rewinding(void) {
    extern ElfW(Dyn) _DYNAMIC[] __attribute__((weak));
    if (_DYNAMIC || CALL(prctl, SET_DISPATCH, DISPATCH_OFF, 0L, 0L, 0L) != 0) {
        return 0;
    }
    struct rewinder *self =
        (void *)CALL(mmap, 0L, sizeof *self, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0L);
    if (self == MAP_FAILED) {
        return 0;
    }
    long maps = kernel(SYS_open, (long)"/proc/self/maps", O_RDONLY, 0, 0);
    long pagemap = kernel(SYS_open, (long)"/proc/self/pagemap", O_RDONLY, 0, 0);
    int is_planned = add_mappings(self, maps, pagemap);
    kernel(SYS_close, maps, 0, 0, 0);
    kernel(SYS_close, pagemap, 0, 0, 0);
    return is_planned ? self : 0;
}

/* Saves the process, or puts it back. The signal's frame, which is always at one place, holds every register. */
static void transfer(struct rewinder *self, ucontext_t *frame, int is_saving) {
    char *saved = self->saved_memory;
    for (struct span *span = self->spans; span < self->spans + self->span_count; span++) {
        if (span->is_saved) {
            copy(is_saving ? saved : span->start, is_saving ? span->start : saved, span->length);
            saved += span->length;
        } else if (!is_saving) {
            kernel(SYS_madvise, (long)span->start, span->length, MADV_DONTNEED, 0);
        }
    }
    size_t length = self->signal_stack + sizeof self->signal_stack - (char *)frame;
    copy(is_saving ? self->saved_frame : (char *)frame, is_saving ? (char *)frame : self->saved_frame, length);
}

/* At the program's exit. False if this process must really end. */
static int rewind_run(struct rewinder *self, ucontext_t *frame, int code) {
    struct rusage usage;
    kernel(SYS_getrusage, RUSAGE_SELF, (long)&usage, 0, 0);
    int64_t used = microseconds(&usage);
    if (used > MOST_MICROSECONDS || usage.ru_maxrss > self->first_peak + MOST_GROWTH_KIB ||
        (self->has_opened && kernel(SYS_close_range, SOCKET + 1, ~0u, 0, 0) != 0) ||
        (self->has_moved_heap && kernel(SYS_brk, self->heap_end, 0, 0, 0) != self->heap_end)) {
        return 0;
    }
    transfer(self, frame, 0);
    self->reply[0] = (code & 255) << 8;
    self->reply[1] = used - self->reported;
    self->reply[2] = usage.ru_maxrss;
    self->reported = used;
    self->rewinds++;
    return 1;
}

/* Whether a rewind leaves no trace of this call. None of these takes more than four arguments. */
static int is_simple(struct rewinder *self, long number, int first, int second) {
    enum { WAKE_PRIVATE = 129 };
    switch (number) {
    case SYS_read: case SYS_readv: case SYS_write: case SYS_writev: case SYS_lseek: case SYS_fstat: case SYS_newfstatat:
        return first != SOCKET;
    case SYS_openat:
        return self->has_opened = 1;
    case SYS_close:
        return first > SOCKET;
    case SYS_brk:
        return self->has_moved_heap = 1;
    case SYS_futex:
        return second == WAKE_PRIVATE;
    default:
        return number == SYS_getrandom;
    }
}

static void handle_call(int signal, siginfo_t *call, ucontext_t *frame) {
    enum { NATIVE = 0xc000003e, CALL_LENGTH = 2 };
    struct rewinder *self = frame->uc_stack.ss_sp;
    greg_t *registers = frame->uc_mcontext.gregs;
    long number = call->si_arch == NATIVE ? call->si_syscall : -1;
    (void)signal;
    self->selector = LET_PASS;
    if (!self->is_marked) {
        self->is_marked = 1;
        transfer(self, frame, 1);
    } else if (number == SYS_exit_group && rewind_run(self, frame, registers[REG_RDI])) {
        /* The frame now leads back to the mark. */
    } else if (++self->calls <= MOST_CALLS && is_simple(self, number, registers[REG_RDI], registers[REG_RSI])) {
        registers[REG_RAX] =
            kernel(number, registers[REG_RDI], registers[REG_RSI], registers[REG_RDX], registers[REG_R10]);
        self->selector = HANDLE;
    } else {
        /* The program makes the call again, with nothing of ours in its way. */
        kernel(SYS_prctl, SET_DISPATCH, DISPATCH_OFF, 0, 0);
        set_handler(SIG_DFL);
        kernel(SYS_close, SOCKET, 0, 0, 0);
        frame->uc_stack.ss_flags = SS_DISABLE;
        registers[REG_RIP] -= CALL_LENGTH;
    }
}

/* In a new child. It returns false at once if that is to be an ordinary fork. Otherwise it returns true: now, and
   again after each run, once the reply has gone and the next request has come. */
static int mark(struct rewinder *self, void *request, size_t size) {
    if (!self || self->misses >= PATIENCE) {
        return 0;
    }
    struct rusage usage;
    stack_t stack = {.ss_sp = self, .ss_size = sizeof self->signal_stack};
    if (CALL(sigaltstack, &stack, 0L) != 0 || CALL(getrusage, RUSAGE_SELF, &usage) != 0 ||
        CALL(prctl, SET_DISPATCH, DISPATCH_ON, gainsay_return, (long)RETURN_LENGTH, &self->selector) != 0) {
        return 0;
    }
    set_handler(handle_call);
    self->first_peak = usage.ru_maxrss;
    self->heap_end = kernel(SYS_brk, 0, 0, 0, 0);
    self->selector = HANDLE;
    kernel(MARK, 0, 0, 0, 0);
    if (self->rewinds && (CALL(write, SOCKET, self->reply, sizeof self->reply) <= 0 ||
                          CALL(read, SOCKET, request, size) <= 0)) {
        CALL(exit_group, 0);
    }
    self->calls = self->has_opened = self->has_moved_heap = 0;
    self->selector = HANDLE;
    return 1;
}

/* In the server, once a child has ended. Gives the CPU time that it has told of itself. */
static int64_t forget_child(struct rewinder *self) {
    if (!self) {
        return 0;
    }
    int64_t reported = self->reported;
    self->misses = self->rewinds ? 0 : (self->misses + 1) % (PATIENCE + PAUSE);
    self->reported = self->rewinds = self->is_marked = self->selector = 0;
    return reported;
}
#else
struct rewinder;
#define plan_rewinding() 0
#define mark(self, request, size) 0
#define forget_child(self) ((void)(self), 0)
#endif
