#include "mpl/resident_memory.hpp"

#include <algorithm>
#include <fstream>
#include <string>

namespace mc::mpl {

// One reading of the file, so that the parts are of one moment.
ResidentMemory resident_memory() {
    ResidentMemory memory;
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        const auto read = [&](const std::string& name, std::uint64_t& bytes) {
            if (line.starts_with(name)) bytes = 1024 * std::stoull(line.substr(name.size()));
        };
        read("RssAnon:", memory.anonymous_bytes);
        read("RssFile:", memory.file_bytes);
        read("RssShmem:", memory.shared_bytes);
        read("VmHWM:", memory.peak_bytes);
    }
    memory.peak_bytes = std::max(memory.peak_bytes, memory.bytes());
    return memory;
}

}  // namespace mc::mpl
