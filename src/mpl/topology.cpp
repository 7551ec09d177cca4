#include "mpl/topology.hpp"

#include <hwloc.h>

#include <memory>

#include "mpl/process.hpp"

namespace mc::mpl {
namespace {

using Topology = std::unique_ptr<hwloc_topology, decltype(&hwloc_topology_destroy)>;
using ProcessorSet = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

// Only cores, memory and perhaps caches are wanted. Leaving out the rest saves most of the time, and leaving out the
// x86 component keeps hwloc from moving this thread over every processor in turn.
Topology load_topology(hwloc_type_filter_e caches = HWLOC_TYPE_FILTER_KEEP_NONE) {
    hwloc_topology_t handle = nullptr;
    if (hwloc_topology_init(&handle) != 0) return {nullptr, hwloc_topology_destroy};
    Topology topology(handle, hwloc_topology_destroy);
    hwloc_topology_set_all_types_filter(handle, HWLOC_TYPE_FILTER_KEEP_NONE);
    hwloc_topology_set_type_filter(handle, HWLOC_OBJ_CORE, HWLOC_TYPE_FILTER_KEEP_ALL);
    for (const auto level : {HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE})
        hwloc_topology_set_type_filter(handle, level, caches);
    hwloc_topology_set_components(handle, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
    // Numbers must mean the same to every rank of a host, whichever part of it each is confined to.
    hwloc_topology_set_flags(handle, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
    if (hwloc_topology_load(handle) != 0) topology.reset();
    return topology;
}

// The first object of `type` that has one of `processors`.
hwloc_obj_t first_touching(const Topology& topology, hwloc_obj_type_t type, const ProcessorSet& processors) {
    return hwloc_get_next_obj_covering_cpuset_by_type(topology.get(), processors.get(), type, nullptr);
}

int index_of(hwloc_obj_t object) {
    return object != nullptr ? static_cast<int>(object->logical_index) : Placement::kUnknown;
}

}  // namespace

Placement current_placement() {
    Placement placement{.host = host_name()};
    const Topology topology = load_topology();
    const ProcessorSet processors(hwloc_bitmap_alloc(), hwloc_bitmap_free);
    if (!topology || !processors) return placement;

    if (hwloc_get_last_cpu_location(topology.get(), processors.get(), HWLOC_CPUBIND_THREAD) != 0) return placement;
    hwloc_obj_t core = first_touching(topology, HWLOC_OBJ_CORE, processors);
    placement.core = index_of(core);
    placement.numa_node = index_of(first_touching(topology, HWLOC_OBJ_NUMANODE, processors));
    placement.bound = core != nullptr &&
                      hwloc_get_cpubind(topology.get(), processors.get(), HWLOC_CPUBIND_THREAD) == 0 &&
                      hwloc_bitmap_isincluded(processors.get(), core->cpuset) != 0;
    return placement;
}

std::size_t settle_near_thread(void* memory, std::size_t size_bytes) {
    const Topology topology = load_topology(HWLOC_TYPE_FILTER_KEEP_ALL);
    const ProcessorSet processors(hwloc_bitmap_alloc(), hwloc_bitmap_free);
    if (!topology || !processors) return 0;
    if (hwloc_get_cpubind(topology.get(), processors.get(), HWLOC_CPUBIND_THREAD) != 0) return 0;

    hwloc_obj_t node = first_touching(topology, HWLOC_OBJ_NUMANODE, processors);
    if (node != nullptr && hwloc_bitmap_isincluded(processors.get(), node->cpuset) != 0) {
        // Not strictly, so a full node is no error either.
        hwloc_set_area_membind(topology.get(), memory, size_bytes, node->nodeset, HWLOC_MEMBIND_BIND,
                               HWLOC_MEMBIND_BYNODESET | HWLOC_MEMBIND_MIGRATE);
    }

    std::size_t share_bytes = 0;
    for (hwloc_obj_t above = first_touching(topology, HWLOC_OBJ_CORE, processors); above != nullptr;
         above = above->parent) {
        if (hwloc_obj_type_is_dcache(above->type) == 0) continue;
        const int cores = hwloc_get_nbobjs_inside_cpuset_by_type(topology.get(), above->cpuset, HWLOC_OBJ_CORE);
        share_bytes += above->attr->cache.size / static_cast<std::size_t>(cores);
    }
    return share_bytes;
}

}  // namespace mc::mpl
