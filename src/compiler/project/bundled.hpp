// The packages that src/libraries stands for, and the system that they are for.
#pragma once

#include <span>
#include <string_view>

namespace mc::compiler::project {

#if defined(__aarch64__)
inline constexpr std::string_view kArchitecture = "aarch64";
inline constexpr std::string_view kArchitectureAlias = "arm64";
#else
inline constexpr std::string_view kArchitecture = "x86_64";
inline constexpr std::string_view kArchitectureAlias = "amd64";
#endif

struct BundledPackage {
    std::string_view name;
    std::string_view version;  // Whose interface ours follows.
    // No other library of ours uses its types, so the real package can take its place.
    bool is_replaceable = false;
};

std::span<const BundledPackage> bundled_packages();

// Null if there is none.
const BundledPackage* find_bundled(std::string_view name);

}  // namespace mc::compiler::project
