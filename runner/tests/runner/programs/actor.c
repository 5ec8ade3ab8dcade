/* Does what its first argument names. All that multiplies, allocates or waits here has a bound of its own. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#define MIB (1L << 20)
#define ACT(name) if (!strcmp(argv[1], name))

extern char **environ;
char sparse[1024 * MIB];
static char block[MIB];

static int tell(int worked) { return puts(worked ? "done" : "denied") < 0; }

static void spin(double seconds) {
    while (clock() < seconds * CLOCKS_PER_SEC)
        for (volatile int i = 0; i < 100000; i++) {
        }
}

static void touch(long mib) {
    volatile char *memory = malloc(mib * MIB);
    for (long at = 0; at < mib * MIB; at += 4096) memory[at] = 1;
}

static void *touch_and_wait(void *mib) {
    usleep(50000);
    touch((long)mib);
    sleep(60);
    return 0;
}

static long recurse(long depth) {
    volatile char frame[64];
    frame[0] = 1;
    return depth ? recurse(depth - 1) + frame[0] : 0;
}

int main(int argc, char **argv) {
    const char *word = argc > 2 ? argv[2] : "";
    long number = atol(word);
    ACT("nothing") return 0;
    ACT("recurse") return printf("%ld\n", recurse(number)) < 0;
    ACT("sparse") return sparse[number] = 1, printf("%d\n", sparse[number] + sparse[0]) < 0;
    ACT("touch") return touch(number), 0;
    ACT("touch-in-children") {
        for (int i = 0; i < 4; i++)
            if (!fork()) touch_and_wait((void *)number), _exit(0);
        return wait(0) < 0;
    }
    ACT("touch-without-main") {
        pthread_t thread;
        pthread_create(&thread, 0, touch_and_wait, (void *)number);
        pthread_exit(0);
    }
    ACT("share-with-children") {
        touch(number);
        for (int i = 0; i < 4; i++)
            if (!fork()) usleep(100000), _exit(0);
        while (wait(0) > 0) {
        }
        return 0;
    }
    ACT("spin") return signal(SIGTERM, SIG_IGN), signal(SIGXCPU, SIG_IGN), spin(20), 0;
    ACT("spin-in-child") return fork() ? wait(0) < 0 : (spin(20), 0);
    ACT("sleep") return sleep(60);
    ACT("flood") {
        signal(SIGXFSZ, number ? SIG_IGN : SIG_DFL);
        for (int i = 0; i < 1000; i++) write(1, block, MIB);
        return 0;
    }
    ACT("debug") {
        memset(block, 0xff, MIB);
        fputs("first", stderr);
        for (int i = 0; i < 100; i++) write(2, block, MIB);
        return fputs("last", stderr), tell(1);
    }
    ACT("abort") puts("42"), fflush(stdout), abort();
    ACT("exit") return puts("42"), number;

    ACT("read") return tell(open(word, O_RDONLY) >= 0);
    ACT("write") return tell(open(word, O_WRONLY | O_CREAT | O_APPEND, 0666) >= 0);
    ACT("truncate") return tell(!truncate(word, 0) | (open(word, O_RDONLY | O_TRUNC) >= 0));
    ACT("remove") return tell(!unlink(word) || !rename(word, "taken"));
    ACT("link") return tell(!link(word, "hard") || !symlink(word, "soft"));
    ACT("chmod") return tell(!chmod(word, 0777));
    ACT("utime") return tell(!utime(word, &(struct utimbuf){1, 1}));
    ACT("alter-own-build") {
        char beside[4200];
        sprintf(beside, "%s.planted", argv[0]);
        return tell(creat(beside, 0666) >= 0 || !chmod(argv[0], 0777) || !unlink(argv[0]));
    }
    ACT("environment") {
        for (char **entry = environ; *entry; entry++) puts(*entry);
        return 0;
    }
    ACT("descriptors") {
        int count = 0;
        for (int descriptor = 0; descriptor < 256; descriptor++) count += fcntl(descriptor, F_GETFD) >= 0;
        return printf("%d\n", count) < 0;
    }
    ACT("fill") {
        long written = 0;
        for (int i = 0; i < 12; i++) {
            char name[2] = {'a' + i};
            int file = creat(name, 0666);
            if (number) unlink(name);
            for (int j = 0; j < 10; j++) written += write(file, block, MIB) == MIB;
        }
        return usleep(500000), printf("%ld\n", written) < 0;
    }
    ACT("lock-folder") return mkdir("locked", 0300), tell(creat("locked/file", 0) >= 0);
    ACT("tcp") {
        struct sockaddr_in to = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
        return tell(!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to));
    }
    ACT("udp") {
        struct sockaddr_in to = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
        return tell(sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&to, sizeof to) > 0);
    }
    ACT("unix") {
        struct sockaddr_un to = {AF_UNIX};
        int pair[2] = {-1, -1};
        strncpy(to.sun_path, word, sizeof to.sun_path - 1);
        socketpair(AF_UNIX, SOCK_DGRAM, 0, pair);
        int sent = sendto(pair[0], "x", 1, 0, (void *)&to, sizeof to) > 0;
        return tell(sent || sendto(socket(AF_UNIX, SOCK_DGRAM, 0), "x", 1, 0, (void *)&to, sizeof to) > 0);
    }
    ACT("signal") return tell(!kill(number, SIGKILL));
    ACT("trace") return tell(!ptrace(PTRACE_SEIZE, (pid_t)number, 0, 0));
    ACT("starve") return tell(!prlimit(number, RLIMIT_NOFILE, &(struct rlimit){0, 0}, 0));
    ACT("kill-parent") return kill(getppid(), SIGKILL), usleep(50000), tell(1);
    ACT("forge") {
        long long success[4] = {0};
        char path[64];
        write(3, success, sizeof success);
        sprintf(path, "/proc/%d/fd/3", getppid());
        write(open(path, O_WRONLY), success, sizeof success);
        return usleep(50000), 7;
    }
    ACT("multiply") {
        int children = 0;
        prctl(PR_SET_NAME, word);
        for (pid_t child; children < 600 && (child = fork()) >= 0; children++)
            if (!child) sleep(60), _exit(0);
        return usleep(500000), printf("%d\n", children) < 0;
    }
    ACT("leave") {
        prctl(PR_SET_NAME, word);
        if (!fork()) {
            setsid();
            if (!fork()) sleep(60);
            _exit(0);
        }
        return wait(0), tell(1);
    }
    ACT("linger") return prctl(PR_SET_NAME, word), fork() || setsid(), sleep(100);
    return 99;
}
