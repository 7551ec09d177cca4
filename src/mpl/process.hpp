// Facts about this process that the operating system holds.
#pragma once

#include <cstdint>
#include <string>

namespace mc::mpl {

std::string host_name();

// The absolute path of the running program, with symbolic links resolved; empty if the system does not say.
std::string executable_path();

// The most memory that was ever resident at once.
std::uint64_t peak_resident_bytes();

}  // namespace mc::mpl
