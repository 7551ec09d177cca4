/* Puts COUNT small blocks on the chains of a table that a global holds, and prints the longest time, in milliseconds,
 * that a thousand of them took. With SCATTER, each goes on a chain chosen at random, so that following a pointer always
 * misses the cache. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CHAINS = 1 << 16, STEP = 1000 };

struct Item {
    struct Item* next;
    long key;
    double weights[2];
};

struct Item** table;

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static void push(long chain, long key) {
    struct Item* const item = malloc(sizeof *item);
    *item = (struct Item){table[chain], key, {1, 1}};
    table[chain] = item;
}

int main(int count, char** words) {
    const long items = atol(words[1]);
    table = calloc(CHAINS, sizeof(struct Item*));
    unsigned random = 1;
    double longest = 0;
    for (long first = 0; first < items; first += STEP) {
        const double start = now_ms();
        for (long key = first; key < first + STEP; ++key) {
            random = random * 1664525 + 1013904223;
            push(count > 2 ? random >> 16 : key * CHAINS / (items + STEP), key);
        }
        const double taken = now_ms() - start;
        if (taken > longest) longest = taken;
    }
    printf("%.0f\n", longest);
}
