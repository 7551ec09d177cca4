#include "native/monitor/resident_census.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "census/profile/ghc_run.hpp"
#include "census/profile/regions.hpp"
#include "census/symbols/module_kind.hpp"

namespace mc::native {
namespace {

namespace region = census::region;

// Smaller blocks may be millions, and may be samples, so they are added up and taken from what they lie in.
constexpr std::uint64_t kLeastClaimedBytes = 2 * Block::kMostIntervalBytes;

// The C library starts each arena but the first at a multiple of this.
constexpr std::uintptr_t kArenaAlignment = std::uintptr_t{1} << 26;

constexpr std::size_t kListedSharedFiles = 8;
constexpr std::uint64_t kOtherFiles =
    2;  // As one, since MPI may have hundreds of segments. A file's own number is odd.

MemoryOwner region_owner(std::string_view name, std::string part = {}) {
    return {MemoryOwner::kNoNode, name, std::move(part)};
}

bool is_small(Block block) { return block.is_sample || block.bytes < kLeastClaimedBytes; }

bool is_only_memory(const KernelMapping& mapping) {
    return mapping.is_segment() ||
           std::ranges::any_of(std::array{"/dev/", "/memfd:", "/anon_hugepage"},
                               [&](const char* start) { return mapping.name.starts_with(start); });
}

bool is_plain_anonymous(const KernelMapping& mapping) {
    return mapping.name.empty() || mapping.name.starts_with("[anon:");
}

std::string mapped_file_name(const KernelMapping& mapping) {
    constexpr std::string_view kDeleted = " (deleted)";
    std::string_view name = census::file_name(mapping.name);
    if (name.ends_with(kDeleted)) name.remove_suffix(kDeleted.size());
    return std::string(name);
}

}  // namespace

std::uint64_t ResidentCensus::bytes_of_stacks() const {
    std::uint64_t sum = 0;
    for (const auto& [owner, amount] : bytes) sum += owner.region.empty() ? amount : 0;
    return sum;
}

ResidentAttribution::ResidentAttribution(std::span<const KernelMapping> mappings, const ResidentPages& pages,
                                         const KnownMemory& known)
    : mappings_(mappings), pages_(pages), known_(known), has_blocks_(mappings.size(), false) {}

std::uint32_t ResidentAttribution::id_of(const MemoryOwner& owner) {
    const auto [entry, is_new] = owner_ids_.try_emplace(owner, owners_.size());
    if (is_new) owners_.push_back(&entry->first);
    return entry->second;
}

const KernelMapping* ResidentAttribution::mapping_at(std::uintptr_t address) const {
    const auto found =
        std::ranges::partition_point(mappings_, [&](const KernelMapping& each) { return each.extent.end <= address; });
    return found != mappings_.end() && found->extent.contains(address) ? &*found : nullptr;
}

// The record stays if the mapping went by a call that has no hook, so the kernel has the last word.
void ResidentAttribution::add_shared_mapping(Block mapping) {
    const Extent extent = mapping.extent();
    const KernelMapping* part = mapping_at(extent.start);
    for (; part != nullptr && part->is_shared && part->extent.start < extent.end; part = mapping_at(part->extent.end)) {
        MemoryOwner owner =
            is_only_memory(*part) ? MemoryOwner() : region_owner(region::kFiles, mapped_file_name(*part));
        owner.node = mapping.node;
        layers_[Shared].push_back(
            {{std::max(extent.start, part->extent.start), std::min(extent.end, part->extent.end)}, id_of(owner)});
    }
}

void ResidentAttribution::add_mapping(Block mapping) {
    const KernelMapping* const first = mapping_at(mapping.address);
    if (first != nullptr && (!first->has_file() || is_only_memory(*first)) && pages_.bytes_in(mapping.extent()) > 0)
        layers_[Anonymous].push_back({mapping.extent(), id_of({static_cast<std::uint32_t>(mapping.node)})});
}

double ResidentAttribution::estimate(Block block) const {
    const Extent extent = block.extent();
    const std::uint64_t resident = pages_.bytes_in(extent);
    return resident == 0 ? 0
                         : static_cast<double>(block.weight().bytes * resident) / static_cast<double>(extent.size());
}

void ResidentAttribution::note_block(Block block) {
    const KernelMapping* const mapping = mapping_at(block.address);
    if (mapping == nullptr) return;
    has_blocks_[mapping - mappings_.data()] = true;
    if (!is_small(block)) return;
    for (const ResidentPages::Run& run : pages_.runs_in(block.extent())) {
        const Extent part{std::max(run.extent.start, mapping->extent.start),
                          std::min(run.extent.end, mapping->extent.end)};
        if (part.start < part.end && part.size() > longest_run_.size()) longest_run_ = part;
    }
}

void ResidentAttribution::add_block(Block block) {
    const auto node = static_cast<std::uint32_t>(block.node);
    const Extent extent = block.extent();
    const bool is_in_longest_run = extent.start >= longest_run_.start && extent.end <= longest_run_.end;
    if (!is_in_longest_run) note_block(block);
    if (!is_small(block)) return layers_[Blocks].push_back({extent, id_of({node})});
    if (node >= small_blocks_.size()) small_blocks_.resize(node + 1, 0);
    small_blocks_[node] += is_in_longest_run ? static_cast<double>(block.weight().bytes) : estimate(block);
}

void ResidentAttribution::add_pool_block(Block block) {
    if (is_small(block)) return small_pool_blocks_.push_back(block);
    layers_[PoolBlocks].push_back({block.extent(), id_of({static_cast<std::uint32_t>(block.node)})});
}

MemoryOwner ResidentAttribution::usual_owner(const KernelMapping& mapping) const {
    if (known_.ghc_heap.contains(mapping.extent.start))
        return region_owner(region::kHeap, std::string(census::ghc::kHeapName));
    if (mapping.is_segment() && std::ranges::count(known_.our_segments, mapping.inode) > 0)
        return region_owner(region::kOurs);
    if (is_only_memory(mapping) && known_.has_mpi)
        return region_owner(region::kMpi, mapping.is_segment() ? "System V segments" : "shared segments");
    if (census::file_name(mapping.name).starts_with("libmpicensus-")) return region_owner(region::kOurs);
    if (mapping.has_file() && !is_only_memory(mapping)) return region_owner(region::kFiles, mapped_file_name(mapping));
    if (mapping.name == "[stack]") return region_owner(region::kStacks, "main thread");
    const bool is_allocators = has_blocks_[&mapping - mappings_.data()] || known_.has_other_allocator ||
                               mapping.extent.start % kArenaAlignment == 0;
    return region_owner(mapping.name == "[heap]" || (is_plain_anonymous(mapping) && is_allocators) ? region::kAllocator
                                                                                                   : region::kOther);
}

// A thread's stack has a guard page below it, but may have been joined to the mapping above.
void ResidentAttribution::add_fixed_claims() {
    const auto page = static_cast<std::uintptr_t>(::getpagesize());
    const auto whole_pages = [&](Extent extent) {
        return Extent{extent.start / page * page, (extent.end + page - 1) / page * page};
    };
    std::vector<Claim>& claims = layers_[Fixed];
    for (const StaticData& data : known_.modules)
        claims.push_back({whole_pages(data.extent), id_of({data.module, region::kStatic})});
    for (const Extent extent : known_.ours) claims.push_back({whole_pages(extent), id_of(region_owner(region::kOurs))});
    for (const std::uintptr_t top : known_.stack_tops) {
        const KernelMapping* const mapping = mapping_at(top);
        const KernelMapping* const below = mapping != nullptr ? mapping_at(mapping->extent.start - 1) : nullptr;
        if (below == nullptr || below->is_accessible || !is_plain_anonymous(*mapping)) continue;
        claims.push_back(
            {whole_pages({mapping->extent.start, top + 1}), id_of(region_owner(region::kStacks, "other threads"))});
    }
}

// The tables were read while the program ran, so two claims of one layer may overlap after all.
std::vector<ResidentAttribution::Claim> ResidentAttribution::visible_claims() {
    std::vector<Claim> visible;
    for (std::vector<Claim>& layer : layers_) {
        std::ranges::sort(layer, {}, [](const Claim& claim) { return claim.extent.start; });
        std::vector<Claim> merged;
        std::uintptr_t done = 0;
        const auto emit = [&](Claim claim, std::uintptr_t limit) {
            claim.extent = {std::max(claim.extent.start, done), std::min(claim.extent.end, limit)};
            if (claim.extent.start >= claim.extent.end) return;
            merged.push_back(claim);
            done = claim.extent.end;
        };
        auto lower = visible.begin();
        for (const Claim& upper : layer) {
            for (; lower != visible.end() && lower->extent.end <= upper.extent.start; ++lower)
                emit(*lower, UINTPTR_MAX);
            if (lower != visible.end()) emit(*lower, upper.extent.start);
            emit(upper, UINTPTR_MAX);
        }
        for (; lower != visible.end(); ++lower) emit(*lower, UINTPTR_MAX);
        visible = std::move(merged);
    }
    return visible;
}

std::vector<census::SharedPages> ResidentAttribution::shared_pages() const {
    std::map<std::uint64_t, census::SharedPages> by_file;
    for (const KernelMapping& mapping : mappings_) {
        if (mapping.is_segment() && std::ranges::count(known_.our_segments, mapping.inode) > 0) continue;
        const std::uint64_t file =
            mapping.is_shared ? (mapping.device * 0x9E3779B97F4A7C15 + mapping.inode) << 1 | 1 : 0;
        for (const auto& [extent, is_shared] : pages_.runs_in(mapping.extent)) {
            if (!is_shared) continue;
            const std::uint64_t first =
                std::max(extent.start, mapping.extent.start) - mapping.extent.start + mapping.offset;
            const std::uint64_t end = std::min(extent.end, mapping.extent.end) - mapping.extent.start + mapping.offset;
            census::SharedPages& known =
                by_file.try_emplace(file, census::SharedPages{file, first, end, 0}).first->second;
            known = {file, std::min(known.first_offset, first), std::max(known.end_offset, end),
                     known.bytes + end - first};
        }
    }
    std::vector<census::SharedPages> largest;
    largest.reserve(by_file.size());
    for (const auto& [file, pages] : by_file) largest.push_back(pages);
    std::ranges::stable_sort(largest, std::greater<>(), &census::SharedPages::bytes);
    census::SharedPages rest{kOtherFiles, 0, UINT64_MAX, 0};
    for (; largest.size() > kListedSharedFiles; largest.pop_back()) rest.bytes += largest.back().bytes;
    if (rest.bytes > 0) largest.push_back(rest);
    return largest;
}

ResidentCensus ResidentAttribution::finish() && {
    for (const KernelMapping& mapping : mappings_)
        if (pages_.bytes_in(mapping.extent) > 0)
            layers_[Kernel].push_back({mapping.extent, id_of(usual_owner(mapping))});
    add_fixed_claims();
    const std::vector<Claim> claims = visible_claims();

    ResidentCensus census{
        .total_bytes = pages_.total_bytes(), .bytes = {}, .static_data = {}, .shared_pages = shared_pages()};
    // Moves the estimates of small blocks, by node, out of `room`. If they come to more, all give way alike.
    const auto take_from = [&](std::uint64_t& room, const std::map<std::uint32_t, double>& estimates) {
        double sum = 0;
        for (const auto& [node, bytes] : estimates) sum += bytes;
        const double scale = std::min(1.0, static_cast<double>(room) / std::max(sum, 1.0));
        for (const auto& [node, bytes] : estimates) {
            const std::uint64_t share = std::min<std::uint64_t>(room, std::llround(bytes * scale));
            census.bytes[{node}] += share;
            room -= share;
        }
    };

    std::ranges::sort(small_pool_blocks_, {}, &Block::address);
    auto pooled = small_pool_blocks_.begin();
    std::vector<std::uint64_t> by_owner(owners_.size(), 0);
    for (const auto& [extent, owner] : claims) {
        std::map<std::uint32_t, double> estimates;
        for (; pooled != small_pool_blocks_.end() && pooled->address < extent.end; ++pooled)
            estimates[pooled->node] += estimate(*pooled);
        std::uint64_t bytes = pages_.bytes_in(extent);
        take_from(bytes, estimates);
        if (owners_[owner]->region != region::kStatic) {
            by_owner[owner] += bytes;
            continue;
        }
        for (const ResidentPages::Run& run : pages_.runs_in(extent)) {
            const std::uintptr_t start = std::max(run.extent.start, extent.start);
            const std::uint64_t size = std::min(std::min(run.extent.end, extent.end) - start, bytes);
            if (size > 0) census.static_data.push_back({owners_[owner]->node, {start, start + size}});
            bytes -= size;
        }
    }
    for (std::uint32_t owner = 0; owner < by_owner.size(); ++owner) census.bytes[*owners_[owner]] += by_owner[owner];

    std::map<std::uint32_t, double> estimates;
    for (std::uint32_t node = 0; node < small_blocks_.size(); ++node)
        if (small_blocks_[node] > 0) estimates[node] = small_blocks_[node];
    take_from(census.bytes[region_owner(region::kAllocator)], estimates);
    std::erase_if(census.bytes, [](const auto& entry) { return entry.second == 0; });
    return census;
}

}  // namespace mc::native
