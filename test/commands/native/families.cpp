// Each function holds a known number of bytes at the peak, got in its own way.
#include <malloc.h>
#include <sys/mman.h>

#include <cstdio>
#include <new>
#include <vector>

#include "keep.h"

struct alignas(256) Wide {
    char bytes[512];
};

namespace by {

KEEP void* plain() { return used(malloc(100'001)); }
KEEP void* zeroed() { return used(calloc(1000, 102)); }
KEEP void* resized() { return used(realloc(used(malloc(50)), 103'000)); }
KEEP void* aligned() { return used(aligned_alloc(64, 104'000)); }
KEEP void* paged() { return used(valloc(105'000)); }
KEEP void* old_aligned() { return used(memalign(128, 106'000)); }
KEEP void* array() { return used(new char[107'000]); }
KEEP void* no_throw() { return used(new (std::nothrow) char[108'000]); }
KEEP void* over_aligned() { return used(new Wide[200]); }
KEEP void* copied() { return used(strdup("0123456789")); }

KEEP void* posix() {
    void* block = nullptr;
    return posix_memalign(&block, 4096, 109'000) == 0 ? used(block) : nullptr;
}

KEEP void* failed_resize() {
    void* const block = used(malloc(110'000));
    return realloc(block, size_t{1} << 60) == nullptr ? used(block) : nullptr;  // NOLINT
}

KEEP void container(std::vector<double>& numbers) {
    numbers.resize(20'000);
    used(numbers.data());
}

KEEP char* map(size_t bytes, int protection) {
    return static_cast<char*>(used(mmap(nullptr, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)));
}

KEEP void holed_mapping() { munmap(map(3 * MIB, PROT_READ | PROT_WRITE) + MIB, MIB); }
KEEP void* grown_mapping() { return used(mremap(map(MIB, PROT_READ | PROT_WRITE), MIB, 4 * MIB, MREMAP_MAYMOVE)); }
KEEP void* reserve() { return used(map(64 * MIB, PROT_NONE)); }

// These are gone before the peak, and come after it.
KEEP void early() { delete[] static_cast<char*>(used(new char[2 * MIB])); }
KEEP void* late() { return used(malloc(MIB)); }
KEEP void spike() { free(used(malloc(8 * MIB))); }

}  // namespace by

int main() {
    using namespace by;
    early();
    for (void* (*const make)() : {plain, zeroed, resized, aligned, paged, old_aligned, array, no_throw, over_aligned,
                                  copied, posix, failed_resize, grown_mapping, reserve})
        used(make());
    std::vector<double> numbers;
    container(numbers);
    holed_mapping();
    spike();
    late();
    try {
        used(new char[size_t{1} << 60]);
    } catch (const std::bad_alloc&) {
        std::puts("refused");
    }
}
