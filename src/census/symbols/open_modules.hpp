// Keeps the files of modules at hand, so that their names can be had whatever becomes of their paths.
#pragma once

#include <cstdint>
#include <map>

#include "census/symbols/module_file.hpp"
#include "mpl/channel.hpp"

namespace mc::census {

class OpenModules {
public:
    // Opens `opened_as`, which is the module's path or another name for it. If the module has no id, it gets the
    // file's. If it has another, nothing is kept. Half of the process's descriptors are left for other uses.
    void keep(ModuleFile& module, const std::string& opened_as);

    // Once nothing has the file mapped, it may be overwritten in place. This copies it to memory, within a budget.
    void copy(const ModuleFile& module);

    // Not open if neither a kept file nor the one at its path has the module's content.
    mpl::Descriptor open(const ModuleFile& module) const;

private:
    std::map<ModuleFile, mpl::Descriptor> files_;
    std::uint64_t copied_bytes_ = 0;
};

// Whether another process would find the module's content at its path.
bool is_at_its_path(const ModuleFile& module);

}  // namespace mc::census
