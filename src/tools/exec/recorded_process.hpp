// One process that has loaded the preloaded library, as its keeper knows it.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "census/incident/witness.hpp"
#include "tools/exec/endings.hpp"
#include "tools/exec/heap_history.hpp"
#include "tools/exec/heap_scan.hpp"

namespace mc::tools {

// Note [Which process is the rank]
// A command may be a script that runs many programs. The first process to start MPI is the rank. Failing that, it is
// the one with the highest peak among those that only shells and their like stand above. So what a real program forks
// or runs is not taken for it.
enum class Standing { Descendant, Wrapper, Candidate, Rank };

class RecordedProcess {
public:
    RecordedProcess(pid_t id, const native::Settings& settings, census::Symboliser& symbols, std::uint64_t start_ns);

    pid_t id() const { return id_; }
    bool is_alive() const;
    SharedLedger& ledger() { return ledger_; }

    Standing standing() const { return standing_; }
    void become_rank() { standing_ = Standing::Rank; }
    bool outranks(const RecordedProcess& other) const;

    void take_census();
    census::RankProfile profile(census::RankTotals totals, bool has_ended);

    // The process waits during the first, and need not during the second.
    ScannedHeap scan(int memory);
    void study(ScannedHeap heap, bool is_final);

    void hear_omen();
    const Ending& ending() const { return ending_; }

    // Without the thread that has failed, if one has. After a death, they are those from just before it.
    std::vector<census::Backtrace> stacks(census::Deadline deadline);

    // Why the profile lacks something. Each reason is given once.
    std::optional<std::string> take_complaint();

private:
    void note_usage();
    std::vector<census::Backtrace> ask_for_stacks(pid_t except, census::Deadline deadline);

    pid_t id_;
    Standing standing_;
    census::Symboliser& symbols_;
    SharedLedger ledger_;
    HeapHistory history_;
    Ending ending_;
    census::Pauses scans_;
    std::uint64_t cpu_nanoseconds_ = 0;
    std::uint64_t resident_bytes_ = 0;
    bool has_complained_ = false;
};

}  // namespace mc::tools
