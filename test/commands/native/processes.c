/* What programs do with threads, children, libraries and their limits. argv[1] chooses. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <dlfcn.h>
#include <err.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "keep.h"

KEEP void* in_parent(void) { return used(malloc(2 * MIB)); }
KEEP void* in_child(void) { return used(malloc(32 * MIB)); }
KEEP void* in_last_thread(void* unused) { return unused == NULL ? used(malloc(3 * MIB)) : NULL; }
KEEP void* message(size_t bytes) { return used(malloc(bytes)); }
KEEP void* steady_particle(void) { return used(malloc(256)); }

KEEP void give_up(const char* how) {
    if (strcmp(how, "errx") == 0) errx(4, "no input");
    if (strcmp(how, "quick") == 0) quick_exit(4);
    used(&how);
}

static void* idle(void* result) {
    pause();
    return result;
}

static pthread_t start(void* (*body)(void*)) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 65536);
    if (pthread_create(&thread, &attributes, body, NULL) != 0) abort();
    return thread;
}

static void print_arenas(void) {
    char* text = NULL;
    size_t size = 0;
    FILE* const stream = open_memstream(&text, &size);
    malloc_info(0, stream);
    fclose(stream);
    int arenas = 0;
    for (const char* at = text; (at = strstr(at, "<heap ")) != NULL; ++at) ++arenas;
    printf("%d arenas\n", arenas);
}

static void* open_plugin(const char* path, int flags) {
    void* const plugin = used(dlopen(path, RTLD_LAZY | flags));
    used(((void* (*)(void))used(dlsym(plugin, "enter")))());
    return plugin;
}

static void shell(const char* command) {
    if (system(command) != 0) abort();
}

int main(int count, char** words) {
    const char* const habit = count > 1 ? words[1] : "";
    setvbuf(stdout, NULL, _IOLBF, 0);
    puts(habit);
    if (strcmp(habit, "idle-threads") == 0) {
        for (int i = atoi(words[2]); i > 0; --i) start(idle);
        usleep(100000);
        print_arenas();
        pthread_join(start(in_last_thread), NULL);
    } else if (strcmp(habit, "address-space") == 0) {
        for (int i = 0; i < 32; ++i) start(idle);
        usleep(100000);
        puts(malloc(900 * MIB) != NULL ? "there is room" : "there is none");
    } else if (strcmp(habit, "large-file") == 0) {
        in_parent();
        printf("%d\n", ftruncate(open("large", O_WRONLY | O_CREAT, 0600), atol(words[2])));
    } else if (strcmp(habit, "no-descriptors") == 0) {
        while (open("/dev/null", O_RDONLY) >= 0) continue;
        *(volatile int*)used((void*)8) = 1;
    } else if (strcmp(habit, "bare-forks") == 0) {
        in_parent();
        if (_Fork() == 0) _exit(in_child() == NULL);
        if (syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) == 0) _exit(in_child() == NULL);
        while (wait(NULL) > 0) continue;
    } else if (strcmp(habit, "again") == 0) {
        count > 2 ? in_parent() : in_child();
        if (count == 2) execl(words[0], words[0], habit, "once", NULL);
    } else if (strcmp(habit, "environment") == 0) {
        in_parent();
        for (char** entry = environ; *entry != NULL; ++entry) puts(*entry);
    } else if (strcmp(habit, "spawn") == 0) {
        pid_t child = 0;
        posix_spawn(&child, words[0], NULL, NULL, (char*[]){words[0], "environment", NULL}, (char*[]){"A=b", NULL});
        wait(NULL);
    } else if (strcmp(habit, "steady") == 0) {
        static void* particles[4000];
        for (unsigned i = 0, state = 1; i < 2000000; ++i) {
            state = state * 1664525 + 1013904223;
            free(particles[(state >> 8) % 4000]);
            particles[(state >> 8) % 4000] = steady_particle();
        }
    } else if (strcmp(habit, "deep-bound") == 0) {
        void (*const consume)(void*) = used(dlsym(open_plugin(words[2], RTLD_DEEPBIND), "consume"));
        for (int i = 0; i < 100; ++i) consume(message(MIB + i * 4096));
    } else if (strcmp(habit, "kernels") == 0) {
        for (int i = 2; i < count; ++i) shell(words[i]), dlclose(open_plugin("./kernel.so", 0));
    } else if (strcmp(habit, "after") == 0) {
        in_parent();
        shell(words[2]);
        if (count > 3) raise(SIGABRT);
    } else if (strcmp(habit, "overrun") == 0) {
        ((volatile char*)message(8))[8] = 1;
    }
    give_up(habit);
    return 0;
}
