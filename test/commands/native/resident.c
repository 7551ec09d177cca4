/* Ways in which resident memory differs from what was asked for, chosen by the first argument. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <dlfcn.h>
#include <fcntl.h>
#include <mpicensus.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <time.h>
#include <unistd.h>

#include "keep.h"

enum { MB = 1000000, PAGE = 4096 };

char table[80 * MB];
void* volatile kept;

KEEP static void* touched(void* memory, size_t bytes) { return kept = memset(memory, 1, bytes); }
KEEP static void* anonymous(size_t bytes, int protection) {
    return mmap(NULL, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

KEEP void reserve(void) { touched(malloc(400 * MB), 4 * MB); }
KEEP void fill(size_t bytes) { touched(malloc(bytes), bytes); /* filled */ }
KEEP void fill_later(size_t bytes) { touched(malloc(bytes), bytes); }

KEEP void only_read(void) {
    volatile char* const zeros = calloc(100, MB);
    madvise((void*)((size_t)zeros / PAGE * PAGE), 100 * MB, MADV_NOHUGEPAGE);
    for (int at = 0; at < 100 * MB; at += PAGE) (void)zeros[at];
}

KEEP void* mapped_and_filled(void) { return touched(anonymous(60 * MB, PROT_READ | PROT_WRITE), 60 * MB); }

KEEP void commit(char* arena) {
    for (int piece = 0; piece < 50; piece++) {
        mprotect(arena + (piece << 20), 1 << 20, PROT_READ | PROT_WRITE);
        touched(arena + (piece << 20), 1 << 20);
    }
}

KEEP void* make_list(void) {
    void** list = NULL;
    for (int cell = 0; cell < 60000; cell++) {
        void** const next = touched(malloc(1000), 1000);
        *next = list;
        list = next;
    }
    return list;
}

/* So many that a census takes longer than the program waits for one. */
KEEP void make_mappings(void) {
    char* const pages = anonymous((size_t)40000 * PAGE, PROT_NONE);
    for (size_t page = 0; page < 40000; page += 2) mprotect(pages + page * PAGE, PAGE, PROT_READ);
}

KEEP void fragment(void) {
    static void* holes[15000];
    for (int hole = 0; hole < 15000; hole++) {
        holes[hole] = touched(malloc(4000), 4000);
        kept = malloc(16);
    }
    for (int hole = 0; hole < 15000; hole++) free(holes[hole]);
}

KEEP void* use_stack(void* barrier) {
    char frame[30 * MB];
    touched(frame, sizeof frame);
    pthread_barrier_wait(barrier);
    return pause(), NULL;
}

static void start_deep_thread(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    static pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, 2);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 64 << 20);
    pthread_create(&thread, &attributes, use_stack, &barrier);
    pthread_barrier_wait(&barrier);
}

KEEP void map_file(void) {
    const int file = open("mesh.dat", O_RDWR | O_CREAT, 0600);
    if (ftruncate(file, 20 * MB) == 0) touched(mmap(NULL, 20 * MB, PROT_WRITE, MAP_SHARED, file, 0), 20 * MB);
}

KEEP void attach_segment(void) {
    const int segment = shmget(IPC_PRIVATE, 10 * MB, 0600);
    void* const memory = shmat(segment, NULL, 0);
    shmctl(segment, IPC_RMID, NULL);
    touched(memory, 10 * MB);
}

static char *pool_next, *pool_end;

KEEP void* pool_get(size_t bytes, size_t chunk_bytes) {
    if (pool_next + bytes > pool_end) pool_end = (pool_next = malloc(chunk_bytes)) + chunk_bytes;
    mpicensus_pool_alloc(pool_next, bytes);
    return (pool_next += bytes) - bytes;
}

KEEP void cells(size_t chunk_bytes) {
    for (int cell = 0; cell < 400000; cell++) touched(pool_get(100, chunk_bytes), 100);
}
KEEP void grids(size_t chunk_bytes) { touched(pool_get(20 * MB, chunk_bytes), 20 * MB); }
KEEP void spare(size_t chunk_bytes) { kept = pool_get(30 * MB, chunk_bytes); }
KEEP void scratch(size_t chunk_bytes) {
    void* const block = pool_get(5 * MB, chunk_bytes);
    mpicensus_pool_free(block);
    pool_next = block;
}

static void compute(double seconds) {
    for (const clock_t end = clock() + seconds * CLOCKS_PER_SEC; clock() < end;)
        for (volatile int step = 0; step < 100000; step++) continue;
}

static void phases(void) {
    mpicensus_phase("read");
    fill(60 * MB);
    free(kept);
    for (int step = 0; step < 3; step++) {
        mpicensus_phase("solve");
        fill_later(10 * MB);
        mpicensus_phase("write\n");
        compute(0.1);
    }
}

KEEP void ask_too_much(void) { kept = malloc((size_t)7200000 * MB); }

KEEP void exhaust(void) {
    const struct rlimit limit = {200 * MB, 200 * MB};
    setrlimit(RLIMIT_DATA, &limit);
    usleep(500000);
    while ((kept = malloc(1000)) != NULL) continue;
}

/* As UCX and Open MPI do before they overwrite it. */
static void say_whose(const char* name) {
    Dl_info place;
    dladdr(dlsym(RTLD_DEFAULT, name), &place);
    printf("%s %s\n", name, place.dli_fname);
}

int main(int count, char** arguments) {
    const char* const mode = count > 1 ? arguments[1] : "";
    if (!strcmp(mode, "untouched")) reserve(), only_read(), fill(50 * MB);
    if (!strcmp(mode, "small")) fill(MB / 2);
    if (!strcmp(mode, "brief")) fill(100 * MB), free(kept), fill_later(10 * MB);
    if (!strcmp(mode, "brief-mapping")) madvise(mapped_and_filled(), 60 * MB, MADV_DONTNEED), fill_later(10 * MB);
    if (!strcmp(mode, "given-back")) madvise(mapped_and_filled(), 60 * MB, MADV_DONTNEED), fill_later(80 * MB);
    if (!strcmp(mode, "commit")) commit(anonymous((size_t)1 << 40, PROT_NONE));
    if (!strcmp(mode, "slow-list")) make_mappings();
    if (!strcmp(mode, "list") || !strcmp(mode, "slow-list"))
        for (void **cell = make_list(), **next; cell != NULL; cell = next) next = *cell, free(cell);
    if (!strcmp(mode, "fragment")) fragment(), fill(30 * MB);
    if (!strcmp(mode, "regions")) touched(table, 40 * MB), start_deep_thread(), map_file(), attach_segment();
    if (!strcmp(mode, "pool")) scratch(100 * MB), spare(100 * MB), cells(100 * MB), grids(100 * MB);
    if (!strcmp(mode, "small-chunks")) cells(4000);
    if (!strcmp(mode, "phases")) phases();
    if (!strcmp(mode, "refused")) ask_too_much();
    if (!strcmp(mode, "exhaust")) exhaust();
    for (int name = 2; !strcmp(mode, "whose") && name < count; name++) say_whose(arguments[name]);
    puts("finished");
}
