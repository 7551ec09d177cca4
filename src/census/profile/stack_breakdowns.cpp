#include "census/profile/stack_breakdowns.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "census/profile/blame.hpp"
#include "census/profile/regions.hpp"
#include "census/profile/sources.hpp"

namespace mc::census {
namespace {

bool is_derived(Breakdown breakdown, std::string_view metric) {
    return follows_from_stacks(breakdown, metric) && (breakdown != Breakdown::Module || metric != kLive);
}

std::uint64_t compute_nanoseconds(const RawProfile& profile) {
    const std::span<const std::uint64_t> times = profile.values_of(kTime);
    std::uint64_t nanoseconds = 0;
    for (StackId stack = 0; stack < times.size(); ++stack)
        if (const Frame& top = profile.catalogue.top_frame(stack);
            top.kind != FrameKind::Runtime || top.label != "IDLE")
            nanoseconds += times[stack];
    return nanoseconds;
}

// Finds an entry in a table, or adds it at the end.
template <class T>
class TableIndex {
public:
    explicit TableIndex(std::vector<T>& table) : table_(table) {
        for (std::uint32_t id = 0; id < table.size(); ++id) ids_.try_emplace(table[id], id);
    }

    std::uint32_t intern(T entry) {
        const auto [found, is_new] = ids_.try_emplace(entry, table_.size());
        if (is_new) table_.push_back(std::move(entry));
        return found->second;
    }

private:
    std::vector<T>& table_;
    std::map<T, std::uint32_t> ids_;
};

}  // namespace

// A cost centre's span has columns, and a native frame's does not.
Frame function_of(Frame frame) {
    if (frame.span == line_text(frame.span)) frame.span = frame.span.substr(0, frame.span.rfind(':'));
    frame.is_wrapper = false;
    return frame;
}

StackDivider::StackDivider(const Catalogue& catalogue, Breakdown breakdown, std::string_view metric,
                           std::span<const std::string> skipped)
    : catalogue_(catalogue), overlaps_(breakdown == Breakdown::Function) {
    TableIndex<Band> index(parts_);
    const auto part = [&](FrameId frame, std::string name) {
        return index.intern({breakdown, BandKind::Plain, frame, {}, std::move(name), band_metric(metric)});
    };
    if (breakdown == Breakdown::Region) {
        for (const std::string_view name : region::by_stack(catalogue))
            parts_of_stacks_.push_back(part(kRootFrame, std::string(name)));
        return;
    }

    std::vector<std::uint32_t> parts_of_frames;
    std::map<Frame, FrameId> functions;
    for (FrameId id = 0; id < catalogue.frames.size(); ++id) {
        const Frame& frame = catalogue.frames[id];
        if (breakdown == Breakdown::Module) {
            parts_of_frames.push_back(part(kRootFrame, frame.kind == FrameKind::Region ? frame.label : frame.module));
        } else if (breakdown == Breakdown::Function) {
            parts_of_frames.push_back(part(functions.try_emplace(function_of(frame), id).first->second, ""));
        } else {
            const std::string line = breakdown == Breakdown::Line ? line_text(frame.span) : "";
            parts_of_frames.push_back(part(line.empty() ? id : kRootFrame, line));
        }
    }
    if (breakdown == Breakdown::Line) {
        for (const Blame& blame : blame_stacks(catalogue, metric, skipped))
            parts_of_stacks_.push_back(parts_of_frames[blame.frame]);
    } else {
        for (const Stack& stack : catalogue.stacks) parts_of_stacks_.push_back(parts_of_frames[stack.frame]);
    }
}

// The values of all stacks that pass through each part. One that recurs in a stack counts at its outermost place only.
std::vector<std::uint64_t> StackDivider::values_under_parts(std::span<const std::uint64_t> by_stack) const {
    const std::vector<std::uint64_t> below = inherited(catalogue_.stacks, {by_stack.begin(), by_stack.end()});
    std::vector<std::uint64_t> values(parts_.size(), 0);
    std::vector<std::uint32_t> times_on_path(parts_.size(), 0);
    std::vector<std::uint32_t> path;
    for (const TreeRow& row : preorder(catalogue_.stacks)) {
        for (; path.size() > row.depth; path.pop_back()) --times_on_path[path.back()];
        const std::uint32_t part = path.emplace_back(parts_of_stacks_[row.stack]);
        if (times_on_path[part]++ == 0) values[part] += below[row.stack];
    }
    return values;
}

std::vector<BandValue> StackDivider::divide(std::span<const std::uint64_t> by_stack) const {
    if (by_stack.empty()) return {};
    std::vector<std::uint64_t> values(parts_.size(), 0);
    if (overlaps_) {
        values = values_under_parts(by_stack);
    } else {
        for (StackId stack = 0; stack < by_stack.size(); ++stack) values[parts_of_stacks_[stack]] += by_stack[stack];
    }
    std::vector<BandValue> divided;
    for (std::size_t part = 0; part < values.size(); ++part)
        if (values[part] > 0) divided.push_back({parts_[part], values[part]});
    return divided;
}

void add_stack_bands(RawProfile& profile, std::span<const std::string> skipped) {
    Catalogue& catalogue = profile.catalogue;
    std::set<std::string> with_measured_lines;
    // A runtime that has no frames for regions measures them apart.
    const bool has_measured_regions = std::ranges::count(catalogue.frames, FrameKind::Region, &Frame::kind) == 0 &&
                                      std::ranges::count(catalogue.bands, Breakdown::Region, &Band::breakdown) > 0;
    std::uint64_t own_resident_bytes = 0;
    std::erase_if(profile.peak, [&](const Amount& amount) {
        const Band& band = catalogue.bands[amount.band];
        if (band.breakdown == Breakdown::Region && has_measured_regions) {
            if (region::is_programs_own(band.name)) own_resident_bytes += amount.bytes;
            return false;
        }
        const bool stays = is_measured_line(band) && skipped.empty();
        if (stays) with_measured_lines.insert(band.metric);
        return !stays && is_derived(band.breakdown, metric_of(band));
    });
    TableIndex<Frame> frames(catalogue.frames);
    TableIndex<Band> bands(catalogue.bands);
    for (const auto& [metric, by_stack] : profile.metrics) {
        if (profile.totals.metrics[metric.name] == 0) continue;
        using enum Breakdown;
        for (const Breakdown breakdown : {CostCentre, Function, Line, Module, Region}) {
            if (!is_derived(breakdown, metric.name) || (breakdown == Region && has_measured_regions)) continue;
            for (auto& [band, value] : StackDivider(catalogue, breakdown, metric.name, skipped).divide(by_stack)) {
                if (breakdown == Line && !band.name.empty() && with_measured_lines.contains(band.metric)) continue;
                if (breakdown == Function) band.frame = frames.intern(function_of(catalogue.frames[band.frame]));
                if (breakdown == Region && region::is_programs_own(band.name)) own_resident_bytes += value;
                profile.peak.push_back({bands.intern(std::move(band)), value});
            }
        }
    }
    profile.totals.counters.set(counter::kOwnResidentBytes, own_resident_bytes);
    profile.totals.counters.set(kComputeTime, compute_nanoseconds(profile));
}

}  // namespace mc::census
