#include "native/preload/signal_safe/signal_stack.hpp"

#include "mpl/signal_safe/registers.hpp"
#include "native/preload/signal_safe/state.hpp"

// clang-format off
#if defined(__x86_64__)
#define MC_SWITCH_AND_CALL \
    "push %rbp; .cfi_def_cfa_offset 16; .cfi_offset %rbp, -16; mov %rsp, %rbp; .cfi_def_cfa_register %rbp\n" \
    "mov %r8, %rsp; call *%rcx; leave; .cfi_def_cfa %rsp, 8; ret\n"
#elif defined(__aarch64__)
#define MC_SWITCH_AND_CALL \
    "stp x29, x30, [sp, #-16]!; .cfi_def_cfa_offset 16; .cfi_offset x29, -16; .cfi_offset x30, -8\n" \
    "mov x29, sp; .cfi_def_cfa_register x29; mov sp, x4; blr x3; mov sp, x29; ldp x29, x30, [sp], #16\n" \
    ".cfi_def_cfa sp, 0; .cfi_restore x29; .cfi_restore x30; ret\n"
#endif

#ifdef MC_SWITCH_AND_CALL
asm(".pushsection .text; .p2align 4; .globl switch_and_call; .hidden switch_and_call\n"
    ".type switch_and_call, %function; switch_and_call: .cfi_startproc\n" MC_SWITCH_AND_CALL
    ".cfi_endproc; .size switch_and_call, . - switch_and_call; .popsection");
#endif
// clang-format on

extern "C" void switch_and_call(int, siginfo_t*, void*, mc::native::SignalHandler, std::uintptr_t);

namespace mc::native {
namespace {

constexpr int kDisarmedWhileInUse = static_cast<int>(1U << 31);  // The kernel's SS_AUTODISARM.

struct StackWork {
    void (*work)(void*);
    void* data;
};

// The thread may have come from the program's alternate stack, where a fault would now overwrite the caller's frames.
void work_without_alternate_stack(int /*signal*/, siginfo_t* /*details*/, void* job) {
    const stack_t none{nullptr, SS_DISABLE, 0};
    stack_t before = none;
    syscall(SYS_sigaltstack, &none, &before);
    static_cast<StackWork*>(job)->work(static_cast<StackWork*>(job)->data);
    syscall(SYS_sigaltstack, &before, nullptr);
}

}  // namespace

#ifdef MC_SWITCH_AND_CALL
void use_signal_stack(std::byte* memory) {
    this_thread.signal_stack = memory;
    const stack_t ours{memory, kDisarmedWhileInUse, kSignalStackBytes};
    if (stack_t current{}; syscall(SYS_sigaltstack, nullptr, &current) == 0 && (current.ss_flags & SS_DISABLE) != 0)
        syscall(SYS_sigaltstack, &ours, nullptr);
}

void call_on_stack(int signal, siginfo_t* details, void* context, SignalHandler handler, std::uintptr_t stack_top) {
    switch_and_call(signal, details, context, handler, stack_top / 16 * 16);
}
#else  // No thread has a stack of ours, so there is none to leave or to enter.
void use_signal_stack(std::byte* /*memory*/) {}

void call_on_stack(int signal, siginfo_t* details, void* context, SignalHandler handler, std::uintptr_t /*stack_top*/) {
    handler(signal, details, context);
}
#endif

bool is_on_own_stack(std::uintptr_t address) {
    return this_thread.signal_stack != nullptr &&
           mpl::is_on_stack(address, {this_thread.signal_stack, 0, kSignalStackBytes});
}

void run_on_own_stack(void (*work)(void*), void* data) {
    const SignalSet mask = exchange_signal_mask(kAllSignals & ~set_of(SIGSEGV) & ~set_of(SIGBUS));
    StackWork job{work, data};
    if (this_thread.signal_stack == nullptr || is_on_own_stack(reinterpret_cast<std::uintptr_t>(&job))) {
        work(data);
    } else {
        call_on_stack(0, nullptr, &job, work_without_alternate_stack,
                      reinterpret_cast<std::uintptr_t>(this_thread.signal_stack + kSignalStackBytes / 2));
    }
    exchange_signal_mask(mask);
}

}  // namespace mc::native
