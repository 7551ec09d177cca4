// Note [C's memory]
// For each stack on whose behalf C has blocks, the heap has one object of Kind::CMemory. It has the size of those
// blocks, though only its header exists. So they count towards collections, limits and every census as a large object
// would. A collection sees the most that C had since the one before, which is never long ago, since growth brings one
// on.
#pragma once

#include <concepts>
#include <map>
#include <vector>

#include "rts/foreign/allocations.hpp"
#include "rts/foreign/finalizers.hpp"
#include "rts/storage/heap.hpp"

namespace mc::rts {

class ForeignMemory {
public:
    explicit ForeignMemory(Heap& heap) : heap_(heap) {}

    // After a call of C.
    void note_growth();

    // The steps of a collection.
    void begin_collection();
    void run_finalizers(CFinalizers& all, std::vector<Ref>& due);
    void end_collection();

    void for_each_root(std::invocable<Closure&> auto&& visit) const {
        for (const auto& [stack, object] : objects_) visit(*object);
    }

private:
    void update_objects();

    Heap& heap_;
    Allocations& allocations_ = Allocations::of_process();
    std::map<StackId, ByteArray*> objects_;
    std::uint64_t noted_bytes_ = 0;
    bool is_used_ = false;
};

}  // namespace mc::rts
