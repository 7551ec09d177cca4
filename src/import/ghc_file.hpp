// A .prof, .hp or .eventlog file that GHC wrote.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "import/eventlog_reader.hpp"
#include "import/imported_rank.hpp"
#include "import/lines.hpp"

namespace mc::import {

// Adds what the file holds to `rank`, with a warning if it is cut short. The format is told from the text. Warnings and
// the problem start with `PATH:LINE:COLUMN: `, or as an `EventlogReader`'s do.
std::optional<census::Problem> read_ghc_file(const std::string& path, std::string_view text, ImportedRank& rank);

bool is_heap_profile(std::string_view text);

// For a log that has been read as a stream.
void add_eventlog(const EventlogReader& reader, ImportedRank& rank);

// The reader of each format, which starts on the format's first line.
std::optional<census::Problem> read_prof(Lines& lines, ImportedRank& rank);
std::optional<census::Problem> read_json_prof(const Lines& lines, ImportedRank& rank);
std::optional<census::Problem> read_hp(Lines& lines, ImportedRank& rank);

}  // namespace mc::import
