// Where a command's results go.
#pragma once

#include <string>
#include <string_view>

namespace mc::tools {

// Each gives the exit status: a failure, such as a full disk, is reported.
int print(std::string_view text);  // With its control characters escaped.
int print_bytes(std::string_view bytes);

// As they are, to standard output if the path is empty.
int write_output(const std::string& path, std::string_view bytes);

// Whether both exist and are one file, however they are spelled.
bool is_same_file(const std::string& a, const std::string& b);

}  // namespace mc::tools
