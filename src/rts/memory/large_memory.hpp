// The memory of objects that never move.
#pragma once

#include <cstddef>
#include <vector>

namespace mc::rts {

// It comes from malloc, which maps each huge piece afresh. Touching new pages costs several times what filling them
// does, so a huge piece that is given back is kept for the next of its size, as when messages arrive one after another.
class LargeMemory {
public:
    LargeMemory() = default;
    LargeMemory(const LargeMemory&) = delete;
    LargeMemory& operator=(const LargeMemory&) = delete;
    ~LargeMemory() { release_spares(); }

    // Null if there is none.
    void* take(std::size_t bytes);
    void give_back(void* piece);
    void release_spares();

private:
    std::vector<void*> spares_;
};

}  // namespace mc::rts
