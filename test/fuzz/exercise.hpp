// Drives a reader with arbitrary bytes, and every report with whatever it accepts.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace mc::tools {

// Each gives the reader's refusal, or nothing if it had none, and throws if the product breaks a promise.
std::string exercise_ghc_file(std::string_view bytes);
std::string exercise_profile(std::string_view bytes);
std::string exercise_snapshot(std::string_view bytes);

bool is_profile(std::string_view bytes);
bool is_snapshot(std::string_view bytes);

// Changes one section of a profile or a snapshot and gives it a new checksum, so that the change reaches the reader.
std::string with_section_changed(std::string_view file, std::size_t choice,
                                 const std::function<void(std::string&)>& change);

}  // namespace mc::tools
