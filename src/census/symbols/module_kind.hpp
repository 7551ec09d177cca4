// Whose code a module is, going by its file's name.
#pragma once

#include <string_view>

namespace mc::census {

enum class ModuleKind {
    Program,  // Or any library that is none of the others.
    System,   // The loader, and the libraries that come with the compiler.
    Mpi,      // With its transports.
    Preload,  // The library of `mpicensus exec`.
};

// The module of every named frame of MPI's.
inline constexpr std::string_view kMpiModule = "MPI";

inline constexpr std::string_view kPreloadName = "libmpicensus-preload.so";

ModuleKind module_kind(std::string_view path);

inline std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace mc::census
