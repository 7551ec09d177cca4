// The files that `merge` is given, as ranks.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "census/profile/job_profile.hpp"
#include "census/result.hpp"

namespace mc::import {

// The files of one rank of GHC's, or one .census profile.
using InputGroup = std::vector<std::string>;

// In order of rank. With `by_stem`, the files of one folder and stem are a group.
std::vector<InputGroup> group_inputs(std::vector<std::string> paths, bool by_stem);

using Warn = std::function<void(const census::Problem&)>;

// A problem's message is complete, and starts with a place if it has one.
census::Result<census::JobProfile> merge_inputs(const std::vector<InputGroup>& groups, const Warn& warn);

}  // namespace mc::import
