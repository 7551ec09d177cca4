// The one report of an incident: names, tree, profile and text.
#pragma once

#include <sys/types.h>

#include <vector>

#include "census/incident/messages.hpp"
#include "census/incident/station.hpp"

namespace mc::census {

inline milliseconds time_to_report(std::uint32_t job_size) {
    return milliseconds(20'000) + job_size * milliseconds(20);
}

// The work is done by a child process, so that the guard outlives a symboliser that crashes or a disk that hangs.
class Reporter {
public:
    // There is a testimony for every rank, in order. One with no profile gets the journal's.
    Reporter(const Station& station, Alarm alarm, std::vector<Testimony> testimonies);
    Reporter(const Reporter&) = delete;
    Reporter& operator=(const Reporter&) = delete;
    ~Reporter();

    // If the child has failed or is out of time, this prints the incident as far as it can without names or files.
    bool is_done();

    const Incident& unnamed_incident() const { return unnamed_; }

private:
    Incident unnamed_;
    Clock::time_point deadline_;
    pid_t child_;
};

// For a job whose ranks all ended well but left the merge to their guards. Writes its files and prints the summary.
void deliver_parts(const Station& station, std::vector<JournalPart> parts, bool has_warned);

void warn_of(const Problem& problem);

}  // namespace mc::census
