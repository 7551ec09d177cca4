// Reading and replacing whole files.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "census/result.hpp"

namespace mc::census {

// Stops early once the bytes are known not to begin with `prefix`, so a wrong file is never read to its end.
Result<std::string> read_whole_file(const std::string& path, std::string_view prefix);

// The same for a file that is open, of which `bytes` may have the start.
std::optional<Problem> append_rest_of_file(std::FILE* file, const std::string& path, std::string_view prefix,
                                           std::string& bytes);

// Writes beside the file and renames, so a failure leaves an older file of that name as it was. A symbolic link is
// followed, and what is not a plain file, such as a pipe or /dev/null, is written in place.
[[nodiscard]] std::optional<Problem> replace_file(const std::string& path, std::string_view bytes);

// What would stop `replace_file`, as far as can be told without writing.
[[nodiscard]] std::optional<Problem> check_replaceable(const std::string& path);

// Whether there is something at the path that is not a plain file.
bool is_special(const std::string& path);
// The path as it is, if it leads nowhere.
std::string with_links_followed(const std::string& path);

// Gives 0 or the `errno` of the first failure. Network file systems report a full disk only at `close`.
int write_and_close(int descriptor, std::string_view bytes);
Problem file_problem(const std::string& path, const char* action, int error);

}  // namespace mc::census
