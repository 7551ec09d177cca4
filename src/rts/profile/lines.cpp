#include "rts/profile/lines.hpp"

#include <unordered_map>
#include <utility>

#include "census/profile/sources.hpp"

namespace mc::rts {

std::string line_of(const bytecode::CostCentre& centre, std::uint32_t line) {
    std::string first = census::line_text(centre.span);
    if (line == 0 || first.empty()) return first;
    return first.substr(0, first.rfind(':') + 1) + std::to_string(centre.further_lines[line - 1]);
}

// Every rank must name a line alike. It goes by the outermost binding that starts on it, or else the innermost that has
// it. An inner binding has the longer label.
Lines::Lines(std::span<const bytecode::CostCentre> cost_centres, census::FrameId first_frame)
    : bands_of_centres_(cost_centres.size()) {
    std::unordered_map<std::string, std::uint32_t> ids;
    std::vector<std::pair<bool, std::ptrdiff_t>> best_claims;
    for (std::uint32_t index = 0; index < cost_centres.size(); ++index) {
        const bytecode::CostCentre& centre = cost_centres[index];
        for (std::uint32_t line = 0; line <= centre.further_lines.size(); ++line) {
            const std::string name = line_of(centre, line);
            if (name.empty()) break;
            const std::pair claim(line == 0, line == 0 ? -std::ssize(centre.label) : std::ssize(centre.label));
            const auto [entry, is_new] = ids.try_emplace(name, static_cast<std::uint32_t>(bands_.size()));
            if (is_new) {
                bands_.push_back({.breakdown = census::Breakdown::Line, .frame = first_frame + index, .name = name});
                best_claims.push_back(claim);
            } else if (claim > best_claims[entry->second]) {
                bands_[entry->second].frame = first_frame + index;
                best_claims[entry->second] = claim;
            }
            bands_of_centres_[index].push_back(entry->second);
        }
    }
}

void Lines::divide(const CostCentreStacks& stacks, std::span<const std::uint64_t> by_node, std::string_view metric,
                   std::vector<census::Reading>& readings) const {
    std::vector<std::uint64_t> amounts(bands_.size(), 0);
    for (std::size_t id = 0; id < by_node.size(); ++id) {
        if (by_node[id] == 0) continue;
        const StackNode& node = stacks.nodes()[id];
        if (node.cost_centre != bytecode::kNone && !bands_of_centres_[node.cost_centre].empty())
            amounts[bands_of_centres_[node.cost_centre][node.line]] += by_node[id];
    }
    for (std::size_t band = 0; band < bands_.size(); ++band) {
        if (amounts[band] == 0) continue;
        readings.push_back({bands_[band], amounts[band]});
        readings.back().band.metric = census::band_metric(metric);
    }
}

}  // namespace mc::rts
