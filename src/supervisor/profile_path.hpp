// Where a job's profile goes, when that is not simply where this rank was told.
#pragma once

#include <optional>
#include <string>

#include "supervisor/job_context.hpp"

namespace mc::supervisor {

// For another process, which may work in another folder; and back, relative to ours if it lies below.
std::string absolute_path(const std::string& path);
std::string short_path(const std::string& absolute);

// The absolute path of the profile whose journal rank 0 has marked, if that is in the same folder as this rank's.
std::optional<std::string> find_profile_of_rank_0(const JobContext& context);

// `path`, unless this job was spawned and another, such as its parent, has a journal there: then STEM.spawn-ID.census.
std::string path_apart_from_parent(const std::string& path);

}  // namespace mc::supervisor
