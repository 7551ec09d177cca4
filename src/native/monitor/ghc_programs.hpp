// What a monitor does for the processes that have GHC's runtime.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <string>

#include "census/symbols/named_profile.hpp"
#include "native/monitor/ghc_files.hpp"
#include "native/protocol/shared_state.hpp"

namespace mc::native {

class GhcPrograms {
public:
    GhcPrograms(census::ghc::ReadFiles read, std::string profile_path, std::uint64_t start_ns)
        : read_(std::move(read)), profile_path_(std::move(profile_path)), start_ns_(start_ns) {}

    // Serves `Call::OpeningGhcFile`. Says whether it has changed the path.
    bool place_file(pid_t process, GhcState& state);

    // Lets go of the files of processes that have ended, but for the rank's.
    void note_progress(pid_t rank);

    // The profile as it is, if GHC did not build the program.
    census::RawProfile complete(census::RawProfile profile, pid_t process, const GhcState& state,
                                census::Symboliser& symbols);

    // GHC finishes its files as the program exits, which is after MPI_Finalize.
    bool has_files(pid_t process) const;

    // Once the rank has ended.
    void warn_of_gaps(pid_t process, const SharedState& shared) const;

private:
    struct Run {
        GhcFiles files;
        census::ghc::ReadFiles read;
        census::ghc::Figures figures{};
        std::uint64_t next_reading_ns = 0;
    };

    census::ghc::ReadFiles read_;
    std::string profile_path_;
    std::uint64_t start_ns_;
    std::map<pid_t, Run> runs_;
};

}  // namespace mc::native
