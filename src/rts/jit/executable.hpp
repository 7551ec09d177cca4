// Generated code in memory that can be run. No page of it is ever writable and executable at once.
#pragma once

#include <cstdint>
#include <vector>

#include "bytecode/image.hpp"
#include "rts/jit/back_end.hpp"
#include "rts/memory/mapping.hpp"

namespace mc::rts::jit {

class Executable {
public:
    // While this lives, backtraces and C++ exceptions pass through the code.
    explicit Executable(const Generated& generated);
    Executable(const Executable&) = delete;
    Executable& operator=(const Executable&) = delete;
    ~Executable();

    // A hardened system may forbid it.
    bool can_run() const { return can_run_; }
    const std::uint8_t* start() const { return reinterpret_cast<const std::uint8_t*>(memory_.begin()); }

    // Writes the file in which Linux's perf looks for names, or warns that it cannot.
    void write_perf_map(const Generated& generated, const bytecode::Image& image) const;

private:
    Mapping memory_;
    std::vector<std::uint8_t> frame_description_;
    bool can_run_ = false;
};

}  // namespace mc::rts::jit
