// With glibc 2.35, libgcc's unwinder finds its tables through _dl_find_object, which takes no lock. With an older one,
// or once a JIT has registered frames, it does take one, for the length of a search. A crash inside another unwinding
// may then give a cause but no stack.
#include "supervisor/signal_safe/stack_recorder.hpp"

#include <unistd.h>

#include "mpl/signal_safe/stack_walk.hpp"
#include "mpl/signal_safe/thread_id.hpp"

namespace mc::supervisor {

void StackRecorder::prepare() {
    mpl::walk_stack(mpl::WalkStart::Here, [](std::uintptr_t /*address*/) { return false; });
}

void StackRecorder::record() {
    depth_ = 0;
    if (sigsetjmp(escape_, /*savemask=*/1) == 0) {  // NOLINT(cert-err52-cpp)
        thread_ = mpl::thread_id();
        mpl::walk_stack(mpl::WalkStart::InterruptedFrame, [this](std::uintptr_t address) {
            addresses_[depth_++] = address;
            return depth_ < kMostFrames;
        });
    }
    thread_ = 0;
}

void StackRecorder::escape_if_recording() {
    if (thread_ == mpl::thread_id()) siglongjmp(escape_, 1);  // NOLINT(cert-err52-cpp)
}

}  // namespace mc::supervisor
