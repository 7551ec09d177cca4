// Reading and replacing whole files.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "census/result.hpp"

namespace mc::census {

// Stops early once the bytes are known not to begin with `prefix`, so a wrong file is never read to its end.
Result<std::string> read_whole_file(const std::string& path, std::string_view prefix);

// Writes beside the file and renames, so a failure leaves an older file of that name as it was. A symbolic link is
// followed, and what is not a plain file, such as a pipe or /dev/null, is written in place.
[[nodiscard]] std::optional<Problem> replace_file(const std::string& path, std::string_view bytes);

// What would stop `replace_file`, as far as can be told without writing.
[[nodiscard]] std::optional<Problem> check_replaceable(const std::string& path);

}  // namespace mc::census
