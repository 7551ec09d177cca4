// One process that has loaded the preloaded library, as its monitor knows it.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "native/monitor/blocked_history.hpp"
#include "native/monitor/cpu_history.hpp"
#include "native/monitor/endings.hpp"
#include "native/monitor/heap_history.hpp"
#include "native/monitor/heap_snapshot.hpp"
#include "native/monitor/mpi_history.hpp"
#include "native/monitor/refusals.hpp"
#include "native/monitor/resident_history.hpp"
#include "native/monitor/resident_meter.hpp"
#include "native/monitor/span_meter.hpp"
#include "supervisor/rank_inspector.hpp"

namespace mc::native {

// Note [Which process is the rank]
// A command may be a script that runs many programs. The first process to start MPI is the rank. Failing that, it is
// the one with the highest peak among those that only shells and their like stand above. So what a real program forks
// or runs is not taken for it.
enum class ProcessRole { Descendant, Wrapper, Candidate, Rank };

class RecordedProcess {
public:
    RecordedProcess(pid_t id, const Settings& settings, census::Symboliser& symbols, std::uint64_t start_ns);

    // The process has executed another program. Throws if there is no room for its shared state.
    void start_again(const Settings& settings);

    // With a descriptor of the process's memory, which may be -1.
    void take_memory(mpl::Descriptor memory);

    pid_t id() const { return id_; }
    bool is_alive() const;
    SharedMemory& shared() { return image_->shared; }
    ModuleFiles& modules() { return image_->modules; }

    ProcessRole role() const { return role_; }
    void become_rank();
    void note_mpi_started();
    bool outranks(const RecordedProcess& other) const;

    void take_census();
    void sample_blocked_time() { blocked_.take_sample(shared(), modules(), image_->memory.number()); }

    // What is live now counts as never freed, unless that has been noted already.
    void note_end();

    // This and the stacks below have their names if a module's file has been replaced, as only we can still read that.
    census::RawProfile profile(census::RankTotals totals);

    // The process waits until `release` is called. See Note [Short pauses for scans].
    void scan(int memory, bool is_final, const std::function<void()>& release);

    void take_crash_record();
    void forget_ending() { ending_ = {}; }
    const Ending& ending() const { return ending_; }

    census::Backtrace named_if_replaced(census::Backtrace stack);

    // Without the thread that has failed, if one has. After a death, they are those from just before it.
    std::vector<census::Backtrace> stacks(supervisor::Deadline deadline);

    // Of a thread that is asleep.
    std::vector<Place> python_frames(pid_t thread) {
        return modules().python().read_frames(image_->memory.number(), thread);
    }

    std::optional<Refusal> last_refusal();

    std::optional<census::RankWaits> waits() { return mpi_.waits(); }

    // Why the profile lacks something. Each reason is given once.
    std::optional<std::string> take_warning();

private:
    // What belongs to one of the programs that the process executes.
    struct Image {
        Image(pid_t process, const Settings& settings, census::Symboliser& symbols);

        SharedMemory shared;
        ModuleFiles modules;
        mpl::Descriptor memory;
        std::optional<ResidentMeter> meter;  // Only while the process may be the rank.
    };

    void start_meter();
    void take_resident_censuses();
    void note_usage();
    std::vector<census::Backtrace> ask_for_stacks(pid_t except, supervisor::Deadline deadline);

    pid_t id_;
    ProcessRole role_;
    std::uint64_t start_ns_;
    census::Symboliser& symbols_;
    std::unique_ptr<Image> image_;
    StackCatalogue stacks_;
    HeapHistory heap_;
    ResidentHistory resident_;
    MpiHistory mpi_;
    CpuHistory cpu_;
    BlockedHistory blocked_{id_, stacks_};
    Ending ending_;
    census::Pauses scans_;
    EarlierObjects earlier_objects_;
    std::uint64_t cpu_nanoseconds_ = 0;
    std::uint64_t resident_bytes_ = 0;
    SpanMeter mpi_span_{id_};
    bool has_warned_ = false;
};

}  // namespace mc::native
