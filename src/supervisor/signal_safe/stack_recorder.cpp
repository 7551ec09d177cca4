// libgcc's unwinder finds its tables through _dl_find_object, which takes no lock. Once a JIT has registered frames it
// does take one, for the length of a search, so a crash inside another unwinding gives a cause but no stack.
#include "supervisor/signal_safe/stack_recorder.hpp"

#include <unistd.h>
#include <unwind.h>

namespace mc::supervisor {

void StackRecorder::prepare() {
    _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; }, nullptr);
}

void StackRecorder::record() {
    const auto store = [](_Unwind_Context* context, void* data) {
        StackRecorder& self = *static_cast<StackRecorder*>(data);
        int was_interrupted = 0;
        const std::uintptr_t next = _Unwind_GetIPInfo(context, &was_interrupted);
        if (self.depth_ == 0 && was_interrupted == 0) return _URC_NO_REASON;  // A frame of the handler.
        if (next == 0 || self.depth_ == kMostFrames) return _URC_END_OF_STACK;
        self.addresses_[self.depth_++] = was_interrupted != 0 ? next : next - 1;
        return _URC_NO_REASON;
    };
    depth_ = 0;
    if (sigsetjmp(escape_, /*savemask=*/1) == 0) {  // NOLINT(cert-err52-cpp)
        thread_ = gettid();
        _Unwind_Backtrace(store, this);
    }
    thread_ = 0;
}

void StackRecorder::escape_if_recording() {
    if (thread_ == gettid()) siglongjmp(escape_, 1);  // NOLINT(cert-err52-cpp)
}

}  // namespace mc::supervisor
