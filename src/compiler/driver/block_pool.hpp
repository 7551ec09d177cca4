// Serves `operator new` for the compiler's thread. With malloc, allocation and its page faults are a fifth of the time
// that a short program takes to start.
#pragma once

namespace mc::compiler {

// While one exists, its thread's blocks come from a few huge pages, until those are used up. A block may outlive it,
// and any thread may delete one, but only the pool's user puts them back. A second thread does without.
class BlockPoolUse {
public:
    BlockPoolUse();
    BlockPoolUse(const BlockPoolUse&) = delete;
    BlockPoolUse& operator=(const BlockPoolUse&) = delete;
    ~BlockPoolUse();
};

}  // namespace mc::compiler
