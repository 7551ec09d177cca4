#include "rts/rank/snapshots.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <new>
#include <random>
#include <utility>

#include "census/profile/rank_text.hpp"
#include "census/store/whole_file.hpp"
#include "census/text/units.hpp"
#include "mpl/clock.hpp"
#include "mpl/process.hpp"
#include "mpl/standard_error.hpp"
#include "rts/snapshot/capture.hpp"
#include "rts/snapshot/snapshot_file.hpp"

namespace mc::rts {
namespace {

// Ranks that fail together take turns at the file. Where a folder cannot be locked they all write, and the last wins.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& file)
        : descriptor_(open((file.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC)) {
        flock(descriptor_, LOCK_EX);
    }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock() { close(descriptor_); }

private:
    int descriptor_;
};

void warn(const census::Problem& problem) {
    mpl::write_standard_error("mpicensus: warning: " + problem.message + "\n");
}

}  // namespace

std::string snapshot_path(const std::string& profile_path, const std::string& program_name) {
    std::filesystem::path path = profile_path;
    if (path.extension() == ".census") return path.replace_extension(".snapshot");
    std::error_code error;
    const bool is_device = std::filesystem::is_other(path, error);
    return (is_device ? program_name : profile_path) + ".snapshot";
}

Snapshots::Snapshots(census::Collectives& job, const std::string& program_name, std::string path)
    : job_(job), path_(std::move(path)), epoch_ns_(mpl::wall_time_ns()) {
    if (path_.empty()) return;
    std::string token = std::to_string(mpl::calendar_time_ns() ^ std::uint64_t{std::random_device()()} << 32U);
    job.broadcast(token);
    heading_.program = program_name;
    heading_.rank = static_cast<std::uint32_t>(job.rank());
    heading_.host = mpl::host_name();
    heading_.job = std::stoull(token);
}

std::string Snapshots::capture(Machine& machine, const std::string& occasion, const std::string& failure) {
    heading_.occasion = occasion;
    heading_.failure = failure;
    try {
        return snapshot::capture(machine, heading_).file;
    } catch (const std::bad_alloc&) {
        has_given_up_ = true;
        warn({"there is no memory for a snapshot of " + rank_text(job_.rank())});
        return "";
    }
}

// Growth by a quarter always counts, which costs five times the last snapshot in all. Less counts while that is cheap.
void Snapshots::after_census(Machine& machine) {
    if (path_.empty() || has_given_up_) return;
    const std::uint64_t live_bytes = machine.statistics.live_bytes;
    peak_bytes_ = std::max(peak_bytes_, live_bytes);
    const std::uint64_t start_ns = mpl::wall_time_ns();
    const bool is_cheap = spent_ns_ <= (start_ns - epoch_ns_) / 10;
    if (live_bytes <= kept_bytes_ + kept_bytes_ / (is_cheap ? 32 : 4)) return;
    std::string file =
        capture(machine, "at its peak, " + census::duration_text(start_ns - epoch_ns_) + " into the run");
    if (file.empty()) return;
    kept_ = std::move(file);
    kept_bytes_ = live_bytes;
    spent_ns_ += mpl::wall_time_ns() - start_ns;
}

void Snapshots::after_run(Machine& machine) {
    if (!path_.empty() && kept_.empty() && !has_given_up_) kept_ = capture(machine, "at the end of the run");
}

void Snapshots::after_failure(Machine& machine, const ProgramFailure& failure) {
    if (path_.empty()) return;
    const FolderLock lock(path_);
    std::error_code error;
    const auto earlier = std::filesystem::is_regular_file(path_, error) ? snapshot::peek(path_) : std::nullopt;
    if (!earlier || earlier->job != heading_.job) {
        write(capture(machine, "when it failed", failure_text(heading_.program, failure)));
    }
    path_.clear();
}

void Snapshots::write_highest() {
    if (path_.empty()) return;
    census::Figure peak = census::Figure::of(job_.rank(), kept_.empty() ? 0 : peak_bytes_ + 1);
    job_.merge_figures({&peak, 1});
    std::string highest = rank_text(peak.max_rank);
    job_.broadcast(highest);
    if (highest == rank_text(job_.rank())) write(kept_);
}

void Snapshots::write(const std::string& file) const {
    if (file.empty()) return;
    if (const std::optional<census::Problem> problem = census::replace_file(path_, file)) return warn(*problem);
    mpl::write_standard_error("mpicensus: wrote the heap of " + rank_text(job_.rank()) + " to " + path_ +
                              ", for mpicensus inspect\n");
}

}  // namespace mc::rts
