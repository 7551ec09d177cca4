#include "census/symbols/module_kind.hpp"

#include <algorithm>
#include <initializer_list>

namespace mc::census {

ModuleKind module_kind(std::string_view path) {
    const std::string_view name = file_name(path);
    const auto starts_with_any = [&](std::initializer_list<std::string_view> starts) {
        return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
    };
    if (name == kPreloadName) return ModuleKind::Preload;
    if (starts_with_any({"ld-linux", "ld64.so", "libc.so", "libc-2.", "libpthread", "libdl.so", "libgcc_s.",
                         "libstdc++.", "libc++.", "libc++abi.", "libgfortran.", "linux-vdso"}))
        return ModuleKind::System;
    if (starts_with_any({"libmpi.", "libmpi_", "libmpich", "libmpicxx.", "libmpifort.", "libopen-pal.", "libopen-rte.",
                         "libpmi.", "libpmi2.", "libpmix.", "mca_", "libucp.", "libucs.", "libuct.", "libuct_",
                         "libucm.", "libfabric."}))
        return ModuleKind::Mpi;
    return ModuleKind::Program;
}

}  // namespace mc::census
