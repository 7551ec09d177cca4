// How much of the program's text a profile keeps. Profiles are passed on, and the text may not be meant to go with
// them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "census/profile/job_profile.hpp"

namespace mc::census {

// In the order of the values of --source.
enum class SourceExtent : std::uint8_t {
    Lines,  // Those that the profile points to, and two on either side.
    All,    // The whole of each file.
    None,
};

// In `SourceFile::text`, this stands for a line that was not kept, so that the others keep their numbers.
inline constexpr std::string_view kOmittedLine = "\x1a";

// Without their newlines.
std::vector<std::string_view> lines_of(std::string_view text);

// Whether the two can be of one version of a file: they have as many lines, and those that both have kept are equal.
bool are_of_same_text(std::string_view a, std::string_view b);

// Adds a file. Of one that `sources` has already, it adds the lines that were omitted there, unless it has changed.
void add_source(std::vector<SourceFile>& sources, SourceFile file);

// Reads what the job points to and lacks, and then leaves it with only so much.
void keep_sources(JobProfile& job, SourceExtent extent);

}  // namespace mc::census
