// Divides a process's resident pages among the stacks and regions that own them. See Note [Regions].
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/rank_profile.hpp"
#include "native/monitor/resident_pages.hpp"

namespace mc::native {

// A stack, by its node; or else a region, or a named part of one. With both, it is the stack only if that is MPI's.
struct MemoryOwner {
    static constexpr std::uint32_t kNoNode = UINT32_MAX;

    std::uint32_t node = kNoNode;
    std::string_view region{};
    std::string part{};

    auto operator<=>(const MemoryOwner&) const = default;
};

struct StaticData {
    std::uint32_t module = 0;
    Extent extent{};
};

struct ResidentCensus {
    std::uint64_t time_ns = 0;
    std::uint64_t total_bytes = 0;
    std::map<MemoryOwner, std::uint64_t> bytes;
    std::vector<StaticData> static_data;  // What `bytes` lacks, in order of address: the names of variables come later.
    std::vector<census::SharedPages> shared_pages;

    std::uint64_t bytes_of_stacks() const;
};

// What the shared state says of the process's addresses.
struct KnownMemory {
    std::vector<StaticData> modules;  // Their writable segments.
    std::vector<std::uintptr_t> stack_tops;
    std::vector<Extent> ours;
    std::vector<int> our_segments;
    Extent ghc_heap{};
    bool has_mpi = false;
    bool has_other_allocator = false;
};

// Give it each table's entries, in the order of these members.
class ResidentAttribution {
public:
    ResidentAttribution(std::span<const KernelMapping> mappings, const ResidentPages& pages, const KnownMemory& known);

    void add_shared_mapping(Block mapping);
    void add_mapping(Block mapping);
    void add_block(Block block);
    void add_pool_block(Block block);

    ResidentCensus finish() &&;

private:
    // Extents that do not overlap, of which a later layer's hide an earlier one's.
    enum Layer { Kernel, Shared, Anonymous, Fixed, Blocks, PoolBlocks, LayerCount };

    struct Claim {
        Extent extent;
        std::uint32_t owner;  // In `owners_`.
    };

    std::uint32_t id_of(const MemoryOwner& owner);
    const KernelMapping* mapping_at(std::uintptr_t address) const;
    MemoryOwner usual_owner(const KernelMapping& mapping) const;
    void add_fixed_claims();
    void note_block(Block block);
    double estimate(Block block) const;
    std::vector<Claim> visible_claims();
    std::vector<census::SharedPages> shared_pages() const;

    std::span<const KernelMapping> mappings_;
    const ResidentPages& pages_;
    const KnownMemory& known_;
    std::map<MemoryOwner, std::uint32_t> owner_ids_;
    std::vector<const MemoryOwner*> owners_;
    std::array<std::vector<Claim>, LayerCount> layers_;
    std::vector<bool> has_blocks_;      // By mapping.
    std::vector<double> small_blocks_;  // By node.
    Extent longest_run_{};  // Of resident pages of one mapping with small blocks. Most of those then need no search.
    std::vector<Block> small_pool_blocks_;
};

}  // namespace mc::native
