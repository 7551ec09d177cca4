// `run --snapshot`: which rank's heap is written, and from when.
#pragma once

#include <cstdint>
#include <string>

#include "census/reduce/collectives.hpp"
#include "rts/snapshot/snapshot.hpp"
#include "rts/trace/failure.hpp"

namespace mc::rts {

std::string snapshot_path(const std::string& profile_path, const std::string& program_name);

// A snapshot that cannot be taken or written costs only a warning.
class Snapshots {
public:
    // Collective. With an empty path it takes none.
    Snapshots(census::Collectives& job, const std::string& program_name, std::string path);

    // Keeps the heap, compressed and in memory, if it has outgrown the one that is kept.
    void after_census(Machine& machine);
    // Keeps the heap if none is kept.
    void after_run(Machine& machine);

    // Writes the heap, unless another rank of the job has failed first. That one is waited for.
    void after_failure(Machine& machine, const ProgramFailure& failure);

    // Collective, for a run in which no rank failed. The rank that peaked highest writes the heap that it kept.
    void write_highest();

private:
    std::string capture(Machine& machine, const std::string& occasion, const std::string& failure = "");
    void write(const std::string& file) const;

    census::Collectives& job_;
    std::string path_;
    snapshot::Heading heading_;
    std::string kept_;
    std::uint64_t kept_bytes_ = 0;  // That were live then.
    std::uint64_t peak_bytes_ = 0;
    std::uint64_t epoch_ns_;
    std::uint64_t spent_ns_ = 0;
    bool has_given_up_ = false;
};

}  // namespace mc::rts
