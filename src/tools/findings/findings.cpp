#include "tools/findings/findings.hpp"

#include <fmt/format.h>

#include "tools/render/units.hpp"

namespace mc::tools {

std::vector<Finding> findings(const census::JobProfile& job) {
    constexpr std::uint64_t kLeastChain = 10'000;
    std::vector<Finding> found;
    for (census::HolderId id = 0; id < job.retention.size() && found.size() < kMaxFindings; ++id) {
        const auto& holder = job.retention[id];
        if (holder.step.kind != census::StepKind::Thunk || holder.longest_chain.max < kLeastChain) continue;
        const census::Frame& maker = holder.step.maker;
        found.push_back({FindingKind::ThunkChain,
                         fmt::format("{} builds a chain of {} thunks, which holds {}.", maker.label,
                                     grouped_digits(holder.longest_chain.max), size_text(holder.retained_bytes.max)),
                         "Evaluate the value at each step.", maker.span, census::quoted_line(job.sources, maker.span),
                         holder.retained_bytes, id});
    }
    return found;
}

}  // namespace mc::tools
