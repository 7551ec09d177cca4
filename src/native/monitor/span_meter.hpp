// Times a rank from MPI_Init to MPI_Finalize.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>

#include "census/profile/counters.hpp"

namespace mc::native {

class SpanMeter {
public:
    explicit SpanMeter(pid_t process) : process_(process) {}

    void start() { start_ = read(); }
    void stop();  // Only the first call counts.

    // The span so far, if it has not stopped.
    void add_to(census::Counters& counters) const;

private:
    struct Reading {
        std::uint64_t wall_ns;
        std::optional<std::uint64_t> runnable_ns;
    };

    Reading read() const;

    pid_t process_;
    std::optional<Reading> start_;
    std::optional<Reading> end_;
};

}  // namespace mc::native
