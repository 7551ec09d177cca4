/* One thread aborts while another runs with every signal blocked, as it does when preempted in the sampler's handler.
 */
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "keep.h"

static volatile int is_masked;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

KEEP void* computes_meanwhile(void* nothing) {
    const uint64_t all = UINT64_MAX;
    uint64_t before = 0;
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &all, &before, sizeof all);
    is_masked = 1;
    for (const double end = seconds_now() + 0.15; seconds_now() < end;) {
    }
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &before, NULL, sizeof before);
    while (is_masked) {
    }
    return nothing;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, computes_meanwhile, NULL);
    while (!is_masked) {
    }
    abort();
}
