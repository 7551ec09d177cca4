// Address space that reads as zeros and takes memory only where it is touched.
#pragma once

#include <cstddef>

namespace mc::rts {

class Mapping {
public:
    // Takes less, down to `least_bytes`, where address space is rationed. Throws std::bad_alloc below that.
    Mapping(std::size_t wanted_bytes, std::size_t least_bytes);
    explicit Mapping(std::size_t size_bytes) : Mapping(size_bytes, size_bytes) {}
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping();

    char* begin() const { return begin_; }
    std::size_t size_bytes() const { return size_bytes_; }

private:
    char* begin_ = nullptr;
    std::size_t size_bytes_;
};

std::size_t physical_memory_bytes();

}  // namespace mc::rts
