#include "report/formats/folded.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/query/names.hpp"

namespace mc::report {
namespace {

// The format has no quoting.
std::string folded_name(const census::Frame& frame) {
    std::string name = frame_name(frame);
    std::replace_if(
        name.begin(), name.end(), [](unsigned char byte) { return byte < ' ' || byte == ';'; }, '_');
    return name;
}

}  // namespace

std::string folded_report(const census::JobProfile& job, const census::Metric& metric) {
    const std::vector<std::uint64_t> sums = sums_by_stack(job, metric.name);
    const std::uint64_t unit = metric.name == census::kTime ? job.invocation.tick_length() : 1;
    std::string text;
    std::string path;
    std::vector<std::size_t> ends;  // Of the path at each depth.
    for (const auto& [stack, depth] : census::preorder(job.catalogue.stacks)) {
        ends.resize(depth);
        path.resize(depth > 1 ? ends.back() : 0);  // The root is named only where it stands alone.
        path.append(depth > 1 ? ";" : "").append(folded_name(job.catalogue.top_frame(stack)));
        ends.push_back(path.size());
        const std::uint64_t amount = sums[stack] / unit;
        if (amount > 0) text += fmt::format("{} {}\n", path, amount);
    }
    return text;
}

}  // namespace mc::report
