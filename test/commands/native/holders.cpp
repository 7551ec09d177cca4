// Blocks that each kind of root holds, and some that none does.
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <map>
#include <thread>
#include <vector>

#include "keep.h"

namespace cache {
std::map<int, std::vector<char>> table;
}

thread_local void* per_thread;
char* into_the_middle;
void** mapped;
std::atomic<int> started;
std::atomic<bool> is_over;

KEEP void remember(int key) { used(cache::table.try_emplace(key, MIB).first->second.data()); }
KEEP void* for_thread_local() { return used(malloc(3 * MIB)); }
KEEP void* for_stack() { return used(malloc(5 * MIB)); }
KEEP void* for_mapping() { return used(malloc(MIB)); }
KEEP char* for_middle() { return static_cast<char*>(used(malloc(2 * MIB))); }
KEEP void* for_a_while() { return used(malloc(20 * MIB)); }

KEEP void lose_cycle() {
    auto** const first = static_cast<void**>(used(calloc(1, 300'000)));
    auto** const second = static_cast<void**>(used(calloc(1, 400'000)));
    *first = second;
    *second = first;
    used(first);
}

KEEP void scrub_stack() {
    volatile char pad[65536];
    for (volatile char& byte : pad) byte = 0;
}

KEEP void hold_while_running() {
    void* const block = for_stack();
    ++started;
    while (!is_over) continue;
    free(used(block));
}

// A scan must not cut its sleep short.
KEEP void sleep_through_scans() {
    ++started;
    if (usleep(1'500'000) != 0) abort();
}

int main() {
    std::thread sleeper(sleep_through_scans);
    std::thread runner(hold_while_running);
    while (started < 2) usleep(1000);
    usleep(20'000);
    for (int key = 0; key < 8; ++key) remember(key);
    per_thread = for_thread_local();
    into_the_middle = for_middle() + 1000;
    mapped = static_cast<void**>(mmap(nullptr, MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    mapped[100'000] = for_mapping();
    mprotect(mapped, 4096, PROT_NONE);
    lose_cycle();
    scrub_stack();
    free(for_a_while());
    is_over = true;
    runner.join();
    sleeper.join();
}
