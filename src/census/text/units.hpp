// Numbers and lists as people read them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mc::census {

std::string size_text(std::uint64_t bytes);                         // 96.0 MB, in powers of 1000.
std::string duration_text(std::uint64_t nanoseconds);               // 35 ms, 1.24 s
std::string grouped_digits(std::uint64_t number);                   // 1,234,567
std::string counted(std::uint64_t count, const std::string& noun);  // 1 thread, 4 threads
std::string joined(const std::vector<std::string>& parts, const std::string& separator);

}  // namespace mc::census
