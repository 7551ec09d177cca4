#include "census/profile/breakdown_names.hpp"

#include <cctype>

#include "mpl/assert.hpp"

namespace mc::census {

const BreakdownName& name_of(Breakdown breakdown) {
    for (const BreakdownName& name : kBreakdownNames)
        if (name.breakdown == breakdown) return name;
    mpl::broken_invariant("a report was asked for a breakdown that users cannot name");
}

std::optional<Breakdown> breakdown_in(const std::vector<std::string>& rts_flags) {
    std::optional<Breakdown> breakdown;
    for (std::string flag : rts_flags) {
        if (flag == "-h") flag = "-hc";
        if (flag.size() == 3 && flag != "-hT")
            flag[2] = static_cast<char>(std::tolower(static_cast<unsigned char>(flag[2])));
        for (const BreakdownName& name : kBreakdownNames)
            if (!flag.empty() && name.rts_flag == flag) breakdown = name.breakdown;
    }
    return breakdown;
}

}  // namespace mc::census
