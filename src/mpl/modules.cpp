#include "mpl/modules.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <fstream>

#include "mpl/elf_file.hpp"

namespace mc::mpl {

ModuleMap::ModuleMap(pid_t process) {
    std::ifstream maps("/proc/" + std::to_string(process) + "/maps");
    std::string module;
    std::uintptr_t base = 0;
    for (std::string line; std::getline(maps, line);) {
        std::uintptr_t start = 0;
        std::uintptr_t end = 0;
        std::uintptr_t file_offset = 0;
        char executable = 0;
        const std::size_t path = line.find('/');
        // NOLINTNEXTLINE(cert-err34-c): the kernel wrote these numbers.
        const int fields = std::sscanf(line.c_str(), "%" SCNxPTR "-%" SCNxPTR " %*2c%c%*c %" SCNxPTR, &start, &end,
                                       &executable, &file_offset);
        if (fields != 4 || path == std::string::npos) continue;
        // A file's segments lie side by side, and the first is linked at 0 unless its addresses are fixed.
        const std::string_view name = std::string_view(line).substr(path);
        if (name != module || (file_offset == 0 && !code_.empty() && code_.back().module == module)) {
            module = name;
            base = start - file_offset;
        }
        if (executable != 'x') continue;
        const bool is_fixed = read_elf_headers(module).value_or(ElfHeaders{}).has_fixed_addresses;
        code_.push_back({start, end, is_fixed ? 0 : base, module});
    }
}

ModulePlace ModuleMap::place_of(std::uintptr_t address) const {
    const auto found =
        std::partition_point(code_.begin(), code_.end(), [&](const Segment& code) { return code.end <= address; });
    if (found == code_.end() || address < found->start) return {"", address};
    return {found->module, address - found->bias};
}

}  // namespace mc::mpl
