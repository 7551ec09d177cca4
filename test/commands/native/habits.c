/* What programs do besides allocating. argv[1] chooses. */
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "keep.h"

KEEP void* in_parent(void) { return used(malloc(2 * MIB)); } /* NOLINT(bugprone-signal-handler) */
KEEP void* in_child(void) { return used(malloc(32 * MIB)); }
KEEP void* small_particle(void) { return used(malloc(48)); }
KEEP void* small_noise(void) { return used(malloc(200)); }
KEEP void* in_thread(void) { return used(malloc(1000)); }

KEEP void* churn(void* unused) {
    for (int i = 0; i < 20000; ++i) {
        void* const block = in_thread();
        if (i % 20 != 0) free(block);
    }
    return unused;
}

/* A stack that is aligned at run time has unwind rules of its own. */
KEEP void realigned(size_t size) {
    _Alignas(64) char fixed[64];
    char varying[size];
    used(fixed);
    used(varying);
    used(in_parent());
}

static void allocate_in_handler(int signal) { used(in_parent() + signal); }

/* Each path of calls is another stack. */
KEEP void branch(unsigned path, int depth) {
    if (depth == 0) {
        used(small_particle());
    } else if (path % 2 == 0) {
        branch(path / 2, depth - 1);
        used(&path);
    } else {
        branch(path / 2, depth - 1);
        used(&depth);
    }
}

static void use_plugin(const char* path) {
    void* const plugin = used(dlopen(path, RTLD_NOW));
    used(((void* (*)(void))used(dlsym(plugin, "enter")))());
    dlclose(plugin);
}

static sigjmp_buf safety;
static void recover(int signal) { siglongjmp(safety, signal); }

static volatile sig_atomic_t was_asked_to_stop;
static void note_request(int signal) { was_asked_to_stop = signal; }

/* The unwinder takes the frame pointer at its word. */
KEEP void* with_broken_frame(void) {
    void** const frame = __builtin_frame_address(0);
    void* const saved = *frame;
    *(void* volatile*)frame = (void*)16;
    void* const block = used(malloc(MIB));
    *(void* volatile*)frame = saved;
    return block;
}

KEEP void above_broken_frame(size_t size) {
    char varying[size];
    used(varying);
    used(with_broken_frame());
}

int main(int count, char** words) {
    const char* const habit = count > 1 ? words[1] : "";
    if (strcmp(habit, "small") == 0) {
        for (int i = 0; i < 16000000 / 48; ++i) {
            small_particle();
            free(small_noise());
        }
    } else if (strcmp(habit, "threads") == 0) {
        pthread_t threads[4];
        for (int i = 0; i < 4; ++i) pthread_create(&threads[i], NULL, churn, NULL);
        for (int i = 0; i < 4; ++i) pthread_join(threads[i], NULL);
#pragma omp parallel num_threads(3)
        used(in_parent());
    } else if (strcmp(habit, "children") == 0) {
        in_parent();
        if (fork() == 0) exit(in_child() == NULL);
        if (fork() == 0) execl(words[0], words[0], "child", NULL);
        while (wait(NULL) > 0) continue;
    } else if (strcmp(habit, "child") == 0) {
        in_child();
    } else if (strcmp(habit, "frames") == 0) {
        realigned(strlen(habit));
        signal(SIGUSR2, allocate_in_handler);
        raise(SIGUSR2);
    } else if (strcmp(habit, "paths") == 0) {
        for (unsigned path = 0; path < 1U << 22; ++path) branch(path, 22);
    } else if (strcmp(habit, "repeat") == 0) {
        for (long i = atol(words[2]); i > 0; --i) free(small_noise());
    } else if (strcmp(habit, "plugins") == 0) {
        for (int i = 2; i < count; ++i) use_plugin(words[i]);
    } else if (strcmp(habit, "host") == 0) {
        return ((int (*)(int, char**))used(dlsym(used(dlopen(words[2], RTLD_NOW | RTLD_LOCAL)), "main")))(1, words);
    } else if (strcmp(habit, "recover") == 0) {
        signal(SIGSEGV, recover);
        if (vfork() == 0) _exit(signal(SIGSEGV, SIG_DFL) != recover);  // NOLINT
        if (sigsetjmp(safety, 1) == 0) *(volatile int*)used((void*)8) = 1;
        puts(signal(SIGSEGV, SIG_DFL) == recover ? "recovered" : "another handler");
    } else if (strcmp(habit, "checkpoint") == 0) {
        signal(SIGTERM, note_request);
        raise(SIGTERM);
        printf("checkpoint after signal %d\n", was_asked_to_stop);
    } else if (strcmp(habit, "broken-frame") == 0) {
        in_parent();
        above_broken_frame(strlen(habit));
        free(in_child());
        puts("survived");
    } else if (strcmp(habit, "echo") == 0) {
        printf("%d %s ", open("/dev/null", O_RDONLY), words[2]);
        for (int letter = 0; (letter = getchar()) != EOF;) putchar(letter);
        return 7;
    }
    return 0;
}
