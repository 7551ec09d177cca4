// Serves `operator new` for the compiler's thread. With malloc, allocation and its page faults are a fifth of the time
// that a short program takes to start, and a third for a long one. See bench/compile-time.
#pragma once

namespace mc::compiler {

// While one exists, its thread's blocks come from huge pages, up to a gigabyte. A block may outlive it,
// and any thread may delete one, but only the pool's user puts them back. A second thread does without.
class BlockPoolUse {
public:
    BlockPoolUse();
    BlockPoolUse(const BlockPoolUse&) = delete;
    BlockPoolUse& operator=(const BlockPoolUse&) = delete;
    ~BlockPoolUse();
};

}  // namespace mc::compiler
