// Addresses of machine code, as places in files, which mean the same in every process.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

namespace mc::mpl {

struct ModulePlace {
    std::string module;        // The file's path; empty for code that was made at run time.
    std::uint64_t offset = 0;  // The address as the file was linked, which is what addr2line takes.
};

// What a process has loaded. It comes from /proc, so it takes no lock of the loader's and works on a crashed process.
class ModuleMap {
public:
    explicit ModuleMap(pid_t process);

    ModulePlace place_of(std::uintptr_t address) const;

private:
    struct Segment {
        std::uintptr_t start;
        std::uintptr_t end;
        std::uintptr_t bias;
        std::string module;
    };

    std::vector<Segment> code_;  // Rising.
};

}  // namespace mc::mpl
