#include "native/monitor/ghc_programs.hpp"

#include <cstring>

#include "mpl/clock.hpp"
#include "mpl/launcher.hpp"
#include "mpl/proc_files.hpp"
#include "native/monitor/ghc_profile.hpp"
#include "supervisor/reporter.hpp"

namespace mc::native {
namespace {

// While the program runs, reading its files takes at most one part in this many of the time.
constexpr std::uint64_t kRestsPerReading = 30;

}  // namespace

bool GhcPrograms::place_file(pid_t process, GhcState& state) {
    const std::string asked(state.path.data(), ::strnlen(state.path.data(), state.path.size()));
    // A program that executes itself again starts its files anew.
    if (has_files(process) && runs_.at(process).files.has_placed(asked)) runs_.erase(process);
    Run& run = runs_.try_emplace(process, Run{{process, start_ns_}, read_}).first->second;
    const std::optional<std::string> path = run.files.place(asked, profile_path_);
    if (!path || path->size() >= state.path.size()) return false;
    state.path[path->copy(state.path.data(), path->size())] = '\0';
    return true;
}

void GhcPrograms::note_progress(pid_t rank) {
    std::erase_if(runs_, [&](const auto& run) { return run.first != rank && !mpl::task_status(run.first).is_alive(); });
    for (auto& [process, run] : runs_) run.files.note_progress();
}

census::RawProfile GhcPrograms::complete(census::RawProfile profile, pid_t process, const GhcState& state,
                                         census::Symboliser& symbols) {
    if (state.heap.size() == 0 && !has_files(process)) return profile;
    census::FrameNames names;
    add_unnamed_frames(names, profile);
    find_names(names, symbols);
    const census::RankProfile named = named_profile(std::move(profile), names);
    if (!has_files(process)) return ghc_rank_profile(named, {});

    Run& run = runs_.at(process);
    if (mpl::wall_time_ns() >= run.next_reading_ns || !mpl::task_status(process).is_alive()) {
        const std::uint64_t start_cpu_ns = mpl::thread_cpu_time_ns();
        run.files.note_progress();
        run.figures = run.read(run.files.open_files());
        run.figures.profile.totals.counters.set(census::ghc::kFiles, run.files.count());
        run.next_reading_ns = mpl::wall_time_ns() + kRestsPerReading * (mpl::thread_cpu_time_ns() - start_cpu_ns);
    }
    return ghc_rank_profile(named, run.figures.profile);
}

bool GhcPrograms::has_files(pid_t process) const {
    const auto run = runs_.find(process);
    return run != runs_.end() && run->second.files.count() > 0;
}

void GhcPrograms::warn_of_gaps(pid_t process, const SharedState& shared) const {
    if (shared.settings.wants_scans && shared.ghc.heap.size() > 0 && mpl::launch_position().rank == 0)
        supervisor::warn_of({"--retainers cannot see into the GHC heap; build with -prof, and run with +RTS -hr"});
    if (has_files(process))
        for (const census::Problem& problem : runs_.at(process).figures.problems) supervisor::warn_of(problem);
}

}  // namespace mc::native
