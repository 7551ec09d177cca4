/* What programs do with signals. argv[1] chooses, and each prints what it saw. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <errno.h>
#include <execinfo.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "keep.h"

/* NOLINTBEGIN(bugprone-signal-handler): the handlers run at known points. */
static char* page;
static char* volatile interrupted_frame;
static sigjmp_buf safety;
static volatile int calls;

static void handle(int signal, void (*handler)(int), int flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigaddset(&action.sa_mask, SIGWINCH);
    sigaction(signal, &action, NULL);
}

static void use_own_stack(size_t bytes) {
    char* const memory = mmap(NULL, bytes + 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(memory, 4096, PROT_NONE);
    sigaltstack(&(stack_t){.ss_sp = memory + 4096, .ss_size = bytes}, NULL);
}

static void print_state(const char* moment) {
    sigset_t mask;
    stack_t stack;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    sigaltstack(NULL, &stack);
    printf("%s: mask %lx, stack %d of %zu\n", moment, *(unsigned long*)&mask, stack.ss_flags, stack.ss_size);
}

static void count_call(int signal) { calls += signal > 0; }

static void print_actions(void) {
    for (int signal = 1; signal < NSIG; ++signal) {
        struct sigaction action = {0};
        const int result = sigaction(signal, NULL, &action);
        const int kind = action.sa_handler == count_call ? 2 : (int)(size_t)action.sa_handler;
        printf("%d: %d %d %x %lx\n", signal, result, kind, action.sa_flags, *(unsigned long*)&action.sa_mask);
    }
    print_state("main");
}

KEEP void with_large_frame(int signal) {
    char buffer[400 * 1024];
    void* frames[32];
    memset(used(buffer), signal, sizeof buffer);
    print_state("handler");
    printf("below the interrupted frame: %d\n", (size_t)(interrupted_frame - buffer) < MIB);
    printf("unwinds past it: %d\n", backtrace(frames, 32) > 3);
    if (++calls == 1) raise(SIGUSR2);
    mprotect(page, 4096, PROT_READ | PROT_WRITE);
}

KEEP void* fault_beside_data(void* result) {
    char* const data = memset(used(malloc(MIB)), 1, MIB);
    interrupted_frame = __builtin_frame_address(0);
    *(volatile char*)page = 1;
    printf("the data is whole: %d\n", memchr(used(data), SIGSEGV, MIB) == NULL);
    return result;
}

static void large_frames(int flags, int has_own_stack) {
    pthread_t thread;
    page = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    handle(SIGSEGV, with_large_frame, flags);
    handle(SIGUSR2, with_large_frame, flags);
    if (has_own_stack) use_own_stack(2 * MIB);
    fault_beside_data(NULL);
    mprotect(page, 4096, PROT_READ);
    pthread_create(&thread, NULL, fault_beside_data, NULL);
    pthread_join(thread, NULL);
}

static void interrupt_read(int signal, int flags) {
    int ends[2];
    char letter = 0;
    handle(signal, count_call, flags);
    if (pipe(ends) != 0) abort();
    const pid_t child = fork();
    if (child == 0) {
        for (int i = 0; i < 5; ++i) usleep(40000), kill(getppid(), signal);
        _exit(write(ends[1], "x", 1) != 1);
    }
    printf("signal %d with flags %x: read gives %zd\n", signal, flags, read(ends[0], &letter, 1));
    while (waitpid(child, NULL, 0) < 0) continue;
}

KEEP long descend(long depth) {
    volatile char frame[200];
    frame[0] = 1;
    return depth < 0 ? 0 : descend(depth + 1) + frame[0];
}

static void recover(int signal) { siglongjmp(safety, signal); }
static void leave(int signal) { _exit(signal); }
static void unprotect(int signal) { calls += mprotect(page, 4096, PROT_READ | PROT_WRITE) + (signal > 0); }

static void overflow(int flags, int has_own_stack) {
    if (has_own_stack) use_own_stack(65536);
    handle(SIGSEGV, recover, flags);
    for (volatile int round = 0; round < 2; ++round) {
        if (sigsetjmp(safety, 1) == 0) printf("%ld\n", descend(0));
        print_state("recovered");
    }
}

int main(int count, char** words) {
    const char* const habit = count > 1 ? words[1] : "";
    const int flags = count > 2 && strstr(words[2], "onstack") != NULL ? SA_ONSTACK : 0;
    const int has_own_stack = count > 2 && strstr(words[2], "own") != NULL;
    setvbuf(stdout, NULL, _IOLBF, 0);
    puts(habit);
    if (strcmp(habit, "actions") == 0) {
        print_actions();
        for (int number = 1; number < NSIG; number += 3) {
            handle(number, count_call, SA_ONSTACK | SA_NODEFER);
            printf("%d %d\n", signal(number + 1, count_call) == SIG_DFL, sysv_signal(number + 2, SIG_IGN) == SIG_DFL);
        }
        print_actions();
        execl(words[0], words[0], "inherited", NULL);
    } else if (strcmp(habit, "inherited") == 0) {
        print_actions();
    } else if (strcmp(habit, "large-frames") == 0) {
        large_frames(flags, has_own_stack);
    } else if (strcmp(habit, "restart") == 0) {
        interrupt_read(SIGFPE, 0);
        interrupt_read(SIGFPE, SA_RESTART);
        interrupt_read(SIGRTMAX - 3, 0);
        interrupt_read(SIGALRM, SA_ONSTACK);
    } else if (strcmp(habit, "once") == 0) {
        handle(SIGBUS, count_call, (int)SA_RESETHAND);
        raise(SIGBUS);
        print_actions();
        raise(SIGBUS);
    } else if (strcmp(habit, "overflow") == 0) {
        overflow(flags, has_own_stack);
    } else if (strcmp(habit, "small-stack") == 0) {
        use_own_stack(sysconf(_SC_MINSIGSTKSZ) + 4096);
        handle(SIGILL, leave, SA_ONSTACK);
        raise(SIGILL);
    } else if (strcmp(habit, "many-faults") == 0) {
        page = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        handle(SIGSEGV, unprotect, flags);
        for (int i = 0; i < 20000; ++i) mprotect(page, 4096, PROT_READ), *(volatile char*)page = 1;
    } else if (strcmp(habit, "suspend") == 0) {
        sigset_t set;
        sigemptyset(&set);
        sigaddset(&set, SIGQUIT);
        sigprocmask(SIG_BLOCK, &set, &set);
        raise(SIGQUIT);
        sigsuspend(&set);
    } else if (strcmp(habit, "usr1") == 0) {
        kill(getpid(), SIGUSR1);
    }
    printf("%d calls\n", calls);
    return 0;
}
/* NOLINTEND(bugprone-signal-handler) */
