// Does what GHC's runtime does with memory and files, so that the tests of `exec` need no GHC.
//
//     like_ghc [FILE=SOURCE | mpi | wait]...
//
// Each FILE is opened as the profiler opens its own, and gets the text of SOURCE after MPI_Finalize. With `wait` it
// gets it at once, and rank 0 then kills itself. Any other argument is ignored.
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { kMegabyte = 1 << 20, kHeapMegabytes = 48, kMostFiles = 4 };

static int has(int count, char** words, const char* word) {
    while (--count > 0)
        if (strcmp(words[count], word) == 0) return 1;
    return 0;
}

static void fill_heap(void) {
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS;
    char* heap = mmap((void*)0x4200000000, (size_t)1 << 36, PROT_NONE, flags | MAP_NORESERVE, -1, 0);
    for (int block = 0; block < kHeapMegabytes; ++block, heap += kMegabyte) {
        if (mmap(heap, kMegabyte, PROT_READ | PROT_WRITE, flags | MAP_FIXED, -1, 0) == MAP_FAILED) exit(3);
        madvise(heap, kMegabyte, MADV_WILLNEED);
        memset(heap, 1, kMegabyte);
    }
}

static void copy(const char* source, FILE* file) {
    FILE* const from = fopen(source, "rb");
    for (int byte = 0; (byte = getc(from)) != EOF;) putc(byte, file);
    fclose(from);
    fclose(file);
}

int main(int count, char** words) {
    char text[4096];
    const time_t now = time(NULL);
    if (ctime_r(&now, text) == NULL) return 3;
    printf("%d words in %s\n", count, getcwd(text, sizeof text));

    FILE* files[kMostFiles];
    const char* sources[kMostFiles];
    int opened = 0;
    for (int word = 1; word < count && opened < kMostFiles; ++word) {
        const char* const equals = strchr(words[word], '=');
        if (equals == NULL) continue;
        snprintf(text, sizeof text, "%.*s", (int)(equals - words[word]), words[word]);
        sources[opened] = equals + 1;
        if ((files[opened++] = fopen(text, "w+")) == NULL) return 4;
    }
    fill_heap();

    const int waits = has(count, words, "wait");
    for (; waits && opened > 0; --opened) copy(sources[opened - 1], files[opened - 1]);
    if (has(count, words, "mpi")) {
        int rank = 0;
        MPI_Init(NULL, NULL);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Barrier(MPI_COMM_WORLD);
        if (waits && rank == 0) raise(SIGKILL);
        MPI_Barrier(MPI_COMM_WORLD);
        MPI_Finalize();
    }
    for (; opened > 0; --opened) copy(sources[opened - 1], files[opened - 1]);
    return 0;
}
