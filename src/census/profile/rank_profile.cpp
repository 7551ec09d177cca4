#include "census/profile/rank_profile.hpp"

#include <algorithm>
#include <numeric>

namespace mc::census {

std::span<const std::uint64_t> RawProfile::values_of(std::string_view metric) const {
    for (const MetricValues& values : metrics)
        if (values.metric.name == metric) return values.by_stack;
    return {};
}

void RawProfile::set_metric(MetricValues values) {
    totals.metrics.set(values.metric.name, std::reduce(values.by_stack.begin(), values.by_stack.end()));
    std::erase_if(metrics, [&](const MetricValues& other) { return other.metric.name == values.metric.name; });
    metrics.push_back(std::move(values));
}

}  // namespace mc::census
