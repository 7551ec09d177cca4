#include "census/profile/metric.hpp"

#include <algorithm>
#include "mpl/assert.hpp"

namespace mc::census {

const MetricDefinition* find_definition(std::string_view name) {
    const auto* const found = std::ranges::find(kMetrics, name, &MetricDefinition::name);
    return found != kMetrics.end() ? found : nullptr;
}

Metric metric_named(std::string_view name) {
    const MetricDefinition* const definition = find_definition(name);
    if (definition == nullptr) mpl::broken_invariant("a metric has no row in the table of metrics");
    return definition->metric();
}

std::vector<Metric> merge(std::vector<Metric> a, const std::vector<Metric>& b) {
    a.insert(a.end(), b.begin(), b.end());
    std::sort(a.begin(), a.end());
    const auto share_name = [](const Metric& x, const Metric& y) { return x.name == y.name; };
    a.erase(std::unique(a.begin(), a.end(), share_name), a.end());
    return a;
}

}  // namespace mc::census
