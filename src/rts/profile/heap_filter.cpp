#include "rts/profile/heap_filter.hpp"

#include <algorithm>

#include "rts/profile/haskell_graph.hpp"
#include "rts/profile/shape_names.hpp"

namespace mc::rts {
namespace {

using By = HeapFilter::By;

constexpr const char* kPhaseSpellings[] = {"lag", "use", "drag", "void", "inherent_use"};

bool has_name(const HeapFilter& filter, const std::string& name) {
    return std::ranges::find(filter.names, name) != filter.names.end();
}

std::string shape_name(const Descriptor& descriptor, By by) {
    if (by == By::Description) return description_name(descriptor);
    return by == By::Type ? type_name(descriptor) : closure_type_name(descriptor);
}

bytecode::CostCentre top_centre(const Machine& machine, census::StackId stack) {
    if (stack == kSystemHolder) return {"SYSTEM", "SYSTEM", ""};
    const std::uint32_t centre = machine.stacks.nodes()[stack].cost_centre;
    return centre == bytecode::kNone ? bytecode::CostCentre{"MAIN", "MAIN", ""}
                                     : machine.program.image().cost_centres[centre];
}

bool passes_filter(const Machine& machine, const HeapFilter& filter, const Sort& sort) {
    const auto has_label = [&](census::StackId stack) { return has_name(filter, top_centre(machine, stack).label); };
    switch (filter.by) {
    case By::CostCentre: return has_label(sort.birth);
    case By::AnyCostCentre: {
        census::StackId stack = sort.birth;
        while (stack != census::kRootStack && !has_label(stack))
            stack = static_cast<census::StackId>(machine.stacks.nodes()[stack].parent);
        return has_label(stack);
    }
    case By::Module: return has_name(filter, top_centre(machine, sort.birth).module);
    case By::Description:
    case By::Type:
    case By::ClosureType: return has_name(filter, shape_name(machine.program.descriptors()[sort.shape], filter.by));
    case By::Retainer:
        if (sort.retainers == nullptr) return false;
        return sort.retainers->empty() ? has_name(filter, "MANY") : std::ranges::any_of(*sort.retainers, has_label);
    case By::Biography: break;
    }
    return true;
}

}  // namespace

bool passes_filters(const Machine& machine, const Sort& sort) {
    return std::ranges::all_of(machine.options.heap_filters,
                               [&](const HeapFilter& filter) { return passes_filter(machine, filter, sort); });
}

bool passes_filters(const Options& options, Phase phase) {
    return std::ranges::all_of(options.heap_filters, [&](const HeapFilter& filter) {
        return filter.by != By::Biography || has_name(filter, kPhaseSpellings[static_cast<std::size_t>(phase)]);
    });
}

std::vector<std::string> filter_names(const Program& program, HeapFilter::By by) {
    std::vector<std::string> names;
    switch (by) {
    case By::Retainer: names = {"SYSTEM", "MANY"}; [[fallthrough]];
    case By::CostCentre:
    case By::AnyCostCentre:
    case By::Module:
        for (const bytecode::CostCentre& centre : program.image().cost_centres)
            names.push_back(by == By::Module ? centre.module : centre.label);
        names.emplace_back("MAIN");
        break;
    case By::Description:
    case By::Type:
    case By::ClosureType:
        for (const Descriptor& descriptor : program.descriptors()) names.push_back(shape_name(descriptor, by));
        break;
    case By::Biography: names.assign(std::begin(kPhaseSpellings), std::end(kPhaseSpellings)); break;
    }
    return names;
}

}  // namespace mc::rts
