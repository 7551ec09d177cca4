#include "native/monitor/ghc_files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <set>
#include <sstream>

#include "census/store/whole_file.hpp"
#include "mpl/clock.hpp"
#include "mpl/job.hpp"
#include "mpl/launcher.hpp"
#include "mpl/proc_files.hpp"
#include "mpl/standard_error.hpp"
#include "supervisor/reporter.hpp"

namespace mc::native {
namespace {

namespace fs = std::filesystem;

// The words in which -po and -ol may name a file.
std::vector<std::string> words_for_runtime(pid_t process) {
    constexpr std::string_view kVariable = "GHCRTS=";
    std::vector<std::string> words = mpl::proc_items(process, "cmdline");
    for (const std::string& entry : mpl::proc_items(process, "environ")) {
        if (!entry.starts_with(kVariable)) continue;
        std::istringstream flags(entry.substr(kVariable.size()));
        for (std::string flag; flags >> flag;) words.push_back(flag);
    }
    return words;
}

// Empty if the runtime would not give a file this name. `<program>` is its name for one that gave it no arguments.
std::string extension_of_kind(const std::string& path, const std::vector<std::string>& words) {
    std::set<std::string> stems{fs::path(words[0]).filename(), "<program>"};
    for (const std::string& word : words) {
        if (word == "-ol" + path) return ".eventlog";
        if (word.starts_with("-po")) stems.insert(word.substr(3));
    }
    for (std::string extension : {".prof", ".hp", ".eventlog"})
        if (path.ends_with(extension) && stems.contains(path.substr(0, path.size() - extension.size())))
            return extension;
    return "";
}

// As in `rank3/solver.prof` or `log.3`. What all ranks have in common, the profile's folder and the program's name,
// does not count.
bool has_number_of_rank(const fs::path& path, const std::string& program, const std::string& profile_path) {
    std::error_code unknown;
    const fs::path common = fs::weakly_canonical(fs::absolute(profile_path, unknown), unknown).parent_path();
    const std::string own = (path.stem() == program ? path.parent_path() : path).lexically_relative(common);
    const std::size_t last = own.find_last_of("0123456789");
    if (last == std::string::npos) return false;
    const std::size_t first = own.find_last_not_of("0123456789", last) + 1;
    return std::strtoll(own.c_str() + first, nullptr, 10) == mpl::launch_position().rank;
}

// Empties the file, as the runtime is about to. Fails with EWOULDBLOCK if another monitor has it.
mpl::Descriptor claim_in_place(const fs::path& path) {
    mpl::Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (file.number() < 0) return file;
    const bool is_taken = ::flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    return is_taken || ::ftruncate(file.number(), 0) != 0 ? mpl::Descriptor() : std::move(file);
}

// A rank may run several programs, and a launcher may give several jobs one name.
mpl::Descriptor create_in(const fs::path& folder, const std::string& extension, fs::path& path) {
    std::error_code unwritable;
    fs::create_directories(folder, unwritable);
    for (int number = 1;; ++number) {
        path = folder / ("rank" + std::to_string(mpl::launch_position().rank));
        if (number > 1) path += "-" + std::to_string(number);
        path += extension;
        mpl::Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (file.number() >= 0 || errno != EEXIST) return file;
    }
}

}  // namespace

std::optional<std::string> GhcFiles::place(const std::string& path, const std::string& profile_path) {
    const std::vector<std::string> words = words_for_runtime(process_);
    const std::string extension = words.empty() ? "" : extension_of_kind(path, words);
    std::optional<census::ghc::OpenFile>& known = extension == ".prof" ? files_.report
                                                  : extension == ".hp" ? files_.heap_profile
                                                                       : files_.eventlog;
    std::error_code unreadable;
    const fs::path working_folder = fs::read_symlink("/proc/" + std::to_string(process_) + "/cwd", unreadable);
    fs::path target = working_folder / path;
    // A path in /dev or /proc may lead elsewhere for us than for the program.
    const bool is_device = census::is_special(target) || path.starts_with("/dev/fd/") || path.starts_with("/dev/std") ||
                           path.starts_with("/proc/");
    if (extension.empty() || known || unreadable || is_device) return std::nullopt;
    if (!fs::is_directory(target.parent_path(), unreadable)) return std::nullopt;

    const std::string program = fs::path(words[0]).filename();
    const mpl::LaunchPosition position = mpl::launch_position();
    const bool is_own = position.size == 1 || has_number_of_rank(target, program, profile_path);
    mpl::Descriptor file = is_own ? claim_in_place(target) : mpl::Descriptor();
    const bool is_moved = file.number() < 0;
    if (is_moved) {
        if (is_own && errno != EWOULDBLOCK) return std::nullopt;  // The runtime says why it cannot write there.
        const fs::path folder =
            fs::path(path).parent_path() / (program + ".ghc") / mpl::job_name(mpl::this_launch(), position.size).job;
        file = create_in(working_folder / folder, extension, target);
        if (file.number() < 0) {
            supervisor::warn_of({census::file_problem(target, "write", errno).message + "; the profile lacks " + path});
            return std::nullopt;
        }
        if (position.rank == 0 && std::exchange(announced_folder_, folder) != folder)
            mpl::write_standard_error("mpicensus: GHC's own files of each rank go to " + folder.string() + "\n");
    }

    known = {target, "/proc/self/fd/" + std::to_string(file.number())};
    descriptors_.push_back(std::move(file));
    asked_paths_.insert(path);
    if (extension == ".eventlog") files_.eventlog_start_nanoseconds = mpl::wall_time_ns() - start_ns_;
    note_progress();
    return is_moved ? std::optional(target.string()) : std::nullopt;
}

void GhcFiles::note_progress() {
    if (!files_.heap_profile) return;
    std::error_code unreadable;
    const std::uint64_t bytes = fs::file_size(files_.heap_profile->path, unreadable);
    if (unreadable || (!progress_.empty() && bytes < progress_.back().bytes)) return;
    if (progress_.size() >= 2 && progress_[progress_.size() - 2].bytes == bytes) progress_.pop_back();
    progress_.push_back({bytes, mpl::wall_time_ns() - start_ns_});
}

// Between two looks, the file is taken to have grown evenly.
std::uint64_t GhcFiles::time_of(std::size_t offset) const {
    const auto after = std::ranges::lower_bound(progress_, offset, {}, &Progress::bytes);
    if (after == progress_.end()) return mpl::wall_time_ns() - start_ns_;
    if (after == progress_.begin()) return after->time_ns;
    const Progress& before = after[-1];
    return before.time_ns + static_cast<std::uint64_t>(__uint128_t{after->time_ns - before.time_ns} *
                                                       (offset - before.bytes) / (after->bytes - before.bytes));
}

census::ghc::OpenFiles GhcFiles::open_files() const {
    census::ghc::OpenFiles files = files_;
    files.time_of_heap_offset = [this](std::size_t offset) { return time_of(offset); };
    return files;
}

}  // namespace mc::native
