// Where the files of GHC's profiler go, for one process.
//
// Note [GHC's files]
// The runtime names its files after the program, so ranks that share a folder would write over each other. Its flags
// cannot be added to: a program that was linked with the defaults refuses to start, and the .hp file of most versions
// has no flag for its name. So the preloaded library hooks the runtime's `fopen`, and asks the monitor for the path.
// The program's arguments, environment and working folder stay as they are.
//
// A file keeps its name if that is the rank's own: the job has one rank, or the user has put the rank's number in the
// path. Any other is made anew, as PROGRAM.ghc/JOB/rankN.EXTENSION in the folder that it was meant for. None is
// deleted.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "census/profile/ghc_run.hpp"
#include "mpl/channel.hpp"

namespace mc::native {

class GhcFiles {
public:
    // Times count from `start_ns`.
    GhcFiles(pid_t process, std::uint64_t start_ns) : process_(process), start_ns_(start_ns) {}

    // The process is about to open `path` for writing. Gives the path to open in its place, if there is one.
    std::optional<std::string> place(const std::string& path, const std::string& profile_path);

    bool has_placed(const std::string& path) const { return asked_paths_.contains(path); }

    // The times in a .hp file leave out collections and waits, so a sample's is told from when the file grew.
    void note_progress();

    std::size_t count() const { return descriptors_.size(); }

    // Good until this is moved.
    census::ghc::OpenFiles open_files() const;

private:
    struct Progress {
        std::uint64_t bytes;
        std::uint64_t time_ns;
    };

    std::uint64_t time_of(std::size_t offset) const;

    pid_t process_;
    std::uint64_t start_ns_;
    census::ghc::OpenFiles files_;
    std::vector<mpl::Descriptor> descriptors_;
    std::set<std::string> asked_paths_;
    std::filesystem::path announced_folder_;
    std::vector<Progress> progress_;  // Of the .hp file: the first and the last look at each size.
};

}  // namespace mc::native
