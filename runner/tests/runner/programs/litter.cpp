// Prints the state that it starts in, and then spoils all of it. The argument names one more thing to do.
#include <cfenv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

extern char __data_start[], _end[];
int data = 5;
volatile char huge[200000000];
thread_local int local = 7;

__attribute__((noinline)) int deep() {
    volatile char frame[400000];
    int seen = frame[9];
    frame[9] = 1;
    return seen;
}

int main(int, char **arguments) {
    std::string act = arguments[1];
    int number = 0, got = scanf("%d", &number);
    volatile char *heap = (char *)malloc(100000), *more = (char *)malloc(100000);
    printf("%d %d %d %d %d %d %d %d %d %d %s %d\n", got, number, data++, huge[123456789]++, local++, deep(),
           heap[5000]++, more[99999]++, fegetround(), rand(), getenv("LANG"), (int)lseek(5, 0, SEEK_CUR));
    fesetround(FE_UPWARD);
    getenv("LANG")[0] = 'X';
    open("/dev/null", O_RDONLY), open("/dev/null", O_RDONLY), open("/dev/null", O_RDONLY);
    atexit([] { puts("end"); });
    if (act == "pid") printf("%d\n", getpid());
    if (act == "signal") printf("%d\n", signal(SIGSYS, SIG_IGN) == SIG_DFL && close(3) * 0 == 0);
    if (act == "clock") printf("%d\n", clock() < CLOCKS_PER_SEC / 20);
    if (act == "calls") for (int left = 500; left--;) putchar('.'), fflush(stdout);
    if (act == "crash") fflush(stdout), *(volatile int *)0 = 0;
    if (act == "smash") {
        fflush(stdout);
        memset(__data_start, 0x55, 20000);
        memset(_end - 20000, 0x55, 20000);
        asm volatile("syscall" : : "a"(SYS_exit_group), "D"(0));
    }
    return act == "fail" ? 3 : 0;
}
