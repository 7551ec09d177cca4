// Running code on a stack of a known size, whatever `ulimit -s` or the calling thread allows.
#pragma once

#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <cstddef>
#include <functional>
#include <utility>

namespace mc::mpl {

class SideStack {
public:
    // Runs `work`, which must not throw, on the calling thread. Says whether there was room for the stack.
    bool run(std::size_t bytes, std::function<void()> work) {
        void* const memory =
            mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
        if (memory == MAP_FAILED) return false;
        mprotect(memory, getpagesize(), PROT_NONE);
        ucontext_t callee;
        getcontext(&callee);
        callee.uc_stack = {memory, 0, bytes};
        callee.uc_link = &caller_;
        pending() = std::move(work);
        makecontext(
            &callee, [] { std::exchange(pending(), nullptr)(); }, 0);
        swapcontext(&caller_, &callee);
        if (!is_abandoned_) munmap(memory, bytes);
        return true;
    }

    // From inside `work`: returns from `run` and destroys nothing, so whatever points into the work's data stays valid.
    [[noreturn]] void abandon() {
        is_abandoned_ = true;
        setcontext(&caller_);
        __builtin_unreachable();
    }

private:
    static std::function<void()>& pending() {
        static std::function<void()> work;
        return work;
    }

    ucontext_t caller_{};
    bool is_abandoned_ = false;
};

}  // namespace mc::mpl
