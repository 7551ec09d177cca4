// Keeps one rank's part of the journal, and does what is left to do with it when the rank has exited.
#pragma once

#include <cstdint>

#include "census/incident/station.hpp"
#include "census/incident/ward.hpp"

namespace mc::census {

class Scribe {
public:
    Scribe(const Station& station, const Ward& ward) : station_(station), ward_(ward) {}

    // Writes the rank's profile, if there is a new one, and removes it once the job's profile is written.
    void keep_up();

    // Takes back what was written as `old`, if the station is no longer the same.
    void move_from(const Station& old);

    // After an exit that was no incident.
    void close();

    bool has_warned() const { return has_warned_; }

private:
    JournalPart part() const;
    std::optional<Problem> write_first() const;
    void warn_once(const Problem& problem);
    void discard();
    void mark_journal();

    const Station& station_;
    const Ward& ward_;
    std::uint64_t edition_ = 0;
    bool has_written_ = false;
    bool has_marked_ = false;
    bool has_discarded_ = false;
    bool has_warned_ = false;
};

}  // namespace mc::census
