#include "native/monitor/resident_history.hpp"

#include <algorithm>

#include "census/profile/regions.hpp"
#include "census/symbols/demangle.hpp"

namespace mc::native {
namespace {

// With less resident, a module's symbols are not read, and a variable or a file has no row of its own.
constexpr std::uint64_t kLeastDividedBytes = 1 << 20;
constexpr std::uint64_t kLeastNamedBytes = 1 << 16;

std::string variable_name(std::string_view symbol) {
    return symbol == "__BLNK__" ? "blank common" : census::source_name(symbol);
}

}  // namespace

census::StackId ResidentHistory::region_stack(std::string_view region, const std::string& part,
                                              const std::string& file) {
    const std::string name(region);
    const census::StackId stack = stacks_.child_of(census::kRootStack, {census::FrameKind::Region, name, name, ""});
    return part.empty() ? stack
                        : stacks_.child_of(stack, {census::FrameKind::Data, file.empty() ? name : file, part, ""});
}

census::StackId ResidentHistory::stack_of(const MemoryOwner& owner) {
    if (owner.region == census::region::kHeap) return stacks_.stack_named(owner.part);
    if (owner.node != MemoryOwner::kNoNode)
        if (const census::StackId stack = stacks_.stack_of(owner.node);
            owner.region.empty() || stacks_.is_of_mpi(stack))
            return stack;
    return region_stack(owner.region, owner.part, owner.region == census::region::kFiles ? owner.part : "");
}

void ResidentHistory::add_static_data(ByStack& bytes, std::span<const StaticData> runs, std::uintptr_t bias,
                                      const KnownModule& module) {
    std::vector<ResidentPages::Run> at_offsets;
    for (const StaticData& run : runs) at_offsets.push_back({{run.extent.start - bias, run.extent.end - bias}, false});
    const ResidentPages pages(std::move(at_offsets));
    std::uint64_t rest = pages.total_bytes();
    const std::string file(census::file_name(module.file.path));
    if (module.kind == census::ModuleKind::Mpi)
        return add_at(bytes, region_stack(census::region::kMpi, "static data"), rest);
    if (file.starts_with("libmpicensus-")) return add_at(bytes, region_stack(census::region::kOurs), rest);

    if (rest >= kLeastDividedBytes) {
        for (const census::Symbol& variable : symbols_.variables_of(module.file)) {
            if (variable.size < kLeastNamedBytes) continue;
            const std::uint64_t size =
                std::min(rest, pages.bytes_in({variable.offset, variable.offset + variable.size}));
            if (size < kLeastNamedBytes) continue;
            add_at(bytes, region_stack(census::region::kStatic, variable_name(variable.name), file), size);
            rest -= size;
        }
    }
    add_at(bytes, region_stack(census::region::kStatic, rest >= kLeastNamedBytes ? "data of " + file : "", file), rest);
}

// Once a program has freed its blocks, the allocator may keep them while a few more pages are touched. The earlier
// census is then the one that explains the peak.
void ResidentHistory::add(const ResidentCensus& census, const SharedMemory& shared, ModuleFiles& modules) {
    Peak now{census.time_ns - std::min(census.time_ns, start_ns_),
             census.total_bytes,
             census.bytes_of_stacks(),
             {},
             census.shared_pages};
    for (const auto& [owner, bytes] : census.bytes) {
        const bool is_small_file =
            owner.node == MemoryOwner::kNoNode && owner.region == census::region::kFiles && bytes < kLeastNamedBytes;
        add_at(now.bytes, is_small_file ? region_stack(owner.region) : stack_of(owner), bytes);
    }
    for (auto first = census.static_data.begin(), end = first; first != census.static_data.end(); first = end) {
        end = std::find_if(first, census.static_data.end(),
                           [&](const StaticData& run) { return run.module != first->module; });
        add_static_data(now.bytes, {first, end}, shared.module(first->module).bias, modules[first->module]);
    }
    timeline_.add(stacks_.census_of(now.time_ns, now.bytes, std::string(census::kResident)));

    if (now.total_bytes <= peak_.total_bytes) return;
    const std::uint64_t rise = now.total_bytes - peak_.total_bytes;
    const bool says_less = rise < peak_.total_bytes / 32 && now.bytes_of_stacks + rise / 2 < peak_.bytes_of_stacks;
    if (!says_less) peak_ = std::move(now);
}

void ResidentHistory::add_to(RankReadings& readings) {
    if (peak_.total_bytes == 0) return;
    census::RankTotals& totals = readings.profile.totals;
    totals.max_resident_bytes = std::max(totals.max_resident_bytes, peak_.total_bytes);
    totals.shared_pages = peak_.shared_pages;
    totals.counters.set(census::counter::kResidentPeakTime, peak_.time_ns);
    ByStack bytes = peak_.bytes;
    add_at(bytes, region_stack(census::region::kOther), totals.max_resident_bytes - peak_.total_bytes);
    readings.add_metric(census::kResident, std::move(bytes));
    readings.profile.metric_timelines.push_back({std::string(census::kResident), census::Timeline(timeline_).take()});
}

}  // namespace mc::native
