#include "rts/memory/mapping.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <new>

namespace mc::rts {

Mapping::Mapping(std::size_t wanted_bytes, std::size_t least_bytes) : size_bytes_(wanted_bytes) {
    for (; size_bytes_ >= least_bytes; size_bytes_ /= 2) {
        void* const address =
            mmap(nullptr, size_bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (address != MAP_FAILED) {
            begin_ = static_cast<char*>(address);
            return;
        }
    }
    throw std::bad_alloc();
}

Mapping::~Mapping() { munmap(begin_, size_bytes_); }

std::size_t physical_memory_bytes() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace mc::rts
