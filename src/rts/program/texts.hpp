// The program's string literals, at the same addresses on every rank.
//
// A closure holds the address of a literal as a plain word, which nothing tells from a number. So that such a closure
// can be copied to another rank, the literals go where the system puts nothing unless it is asked to.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace mc::rts {

class Texts {
public:
    // Takes any address if the usual ones are in use. Throws std::bad_alloc.
    explicit Texts(std::span<const std::string> texts);
    Texts(const Texts&) = delete;
    Texts& operator=(const Texts&) = delete;
    ~Texts();

    const char* begin() const { return begin_; }
    // With a NUL after it.
    const char* operator[](std::size_t index) const { return begin_ + offsets_[index]; }

private:
    std::vector<std::size_t> offsets_;
    std::size_t size_bytes_ = 1;
    char* begin_;
};

}  // namespace mc::rts
