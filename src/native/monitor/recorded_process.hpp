// One process that has loaded the preloaded library, as its monitor knows it.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "census/incident/witness.hpp"
#include "native/monitor/endings.hpp"
#include "native/monitor/heap_history.hpp"
#include "native/monitor/heap_scan.hpp"

namespace mc::native {

// Note [Which process is the rank]
// A command may be a script that runs many programs. The first process to start MPI is the rank. Failing that, it is
// the one with the highest peak among those that only shells and their like stand above. So what a real program forks
// or runs is not taken for it.
enum class ProcessRole { Descendant, Wrapper, Candidate, Rank };

class RecordedProcess {
public:
    RecordedProcess(pid_t id, const Settings& settings, census::Symboliser& symbols, std::uint64_t start_ns);

    pid_t id() const { return id_; }
    bool is_alive() const;
    SharedMemory& shared() { return shared_; }

    ProcessRole role() const { return role_; }
    void become_rank() { role_ = ProcessRole::Rank; }
    bool outranks(const RecordedProcess& other) const;

    void take_census();
    census::RankProfile profile(census::RankTotals totals, bool has_ended);

    // The process waits during the first, and need not during the second.
    ScannedHeap scan(int memory);
    void analyse(ScannedHeap heap, bool is_final);

    void take_crash_record();
    const Ending& ending() const { return ending_; }

    // Without the thread that has failed, if one has. After a death, they are those from just before it.
    std::vector<census::Backtrace> stacks(census::Deadline deadline);

    // Why the profile lacks something. Each reason is given once.
    std::optional<std::string> take_warning();

private:
    void note_usage();
    std::vector<census::Backtrace> ask_for_stacks(pid_t except, census::Deadline deadline);

    pid_t id_;
    ProcessRole role_;
    census::Symboliser& symbols_;
    SharedMemory shared_;
    HeapHistory history_;
    Ending ending_;
    census::Pauses scans_;
    std::uint64_t cpu_nanoseconds_ = 0;
    std::uint64_t resident_bytes_ = 0;
    bool has_warned_ = false;
};

}  // namespace mc::native
