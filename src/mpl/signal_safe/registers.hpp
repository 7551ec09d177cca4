// What a signal and the registers of the interrupted thread say. Everything here may be used in a signal handler.
#pragma once

#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <cstring>

namespace mc::mpl {

// 0 unless another process sent the signal.
inline pid_t sender_of(const siginfo_t& details) {
    return details.si_code <= 0 && details.si_pid != getpid() ? details.si_pid : 0;
}

// 0 unless the kernel raised the signal.
inline std::uintptr_t fault_address(const siginfo_t& details) {
    return details.si_code > 0 ? reinterpret_cast<std::uintptr_t>(details.si_addr) : 0;
}

// As many as fit, the general ones first.
inline void copy_registers(const ucontext_t& context, void* place, std::size_t size_bytes) {
    std::memcpy(place, &context.uc_mcontext, std::min(size_bytes, sizeof context.uc_mcontext));
}

// Puts the registers back at the end of its scope, so that a core file shows the fault as it was.
class SavedRegisters {
public:
    explicit SavedRegisters(ucontext_t& context) : context_(context), registers_(context.uc_mcontext) {}
    SavedRegisters(const SavedRegisters&) = delete;
    SavedRegisters& operator=(const SavedRegisters&) = delete;
    ~SavedRegisters() { context_.uc_mcontext = registers_; }

private:
    ucontext_t& context_;
    mcontext_t registers_;
};

// On a processor that is not known here, an address in the signal's frame.
inline std::uintptr_t stack_pointer(const ucontext_t& context) {
#if defined(__x86_64__)
    return static_cast<std::uintptr_t>(context.uc_mcontext.gregs[REG_RSP]);
#elif defined(__aarch64__)
    return context.uc_mcontext.sp;
#else
    return reinterpret_cast<std::uintptr_t>(&context);
#endif
}

inline bool is_on_stack(std::uintptr_t address, const stack_t& stack) {
    return address - reinterpret_cast<std::uintptr_t>(stack.ss_sp) < stack.ss_size;
}

// Whether this signal moved the thread to its alternate stack.
inline bool has_left_stack(const ucontext_t& context) {
    return is_on_stack(reinterpret_cast<std::uintptr_t>(&context), context.uc_stack) &&
           !is_on_stack(stack_pointer(context), context.uc_stack);
}

// Whether the kernel could have put a signal's frame on the interrupted stack. If the frame is elsewhere, this writes
// where it would be.
inline bool has_room_for_signal(const ucontext_t& context) {
    if (!has_left_stack(context)) return true;
    for (std::uintptr_t depth = 256; depth < 4096; depth += 1024)
        if (syscall(SYS_rt_sigpending, stack_pointer(context) - depth, sizeof(std::uint64_t)) != 0) return false;
    return true;
}

// The fault is near the stack pointer, and so is the stack's end.
inline bool is_stack_overflow(const siginfo_t& details, const ucontext_t& context) {
    constexpr std::uintptr_t kBelow = 4096;                      // The red zone, and probes.
    constexpr std::uintptr_t kAbove = std::uintptr_t{1} << 20U;  // A large frame is claimed first and written later.
    const std::uintptr_t distance = reinterpret_cast<std::uintptr_t>(details.si_addr) - stack_pointer(context);
    return details.si_signo == SIGSEGV && details.si_code > 0 && distance + kBelow < kBelow + kAbove &&
           !has_room_for_signal(context);
}

// After a call through a wild pointer there is no code to unwind from, so the context is made to look like its caller.
inline void undo_wild_call(const siginfo_t& details, [[maybe_unused]] ucontext_t& context) {
    if (details.si_signo != SIGSEGV || details.si_code <= 0) return;
#if defined(__x86_64__)
    greg_t* const registers = context.uc_mcontext.gregs;
    if (registers[REG_RIP] != reinterpret_cast<greg_t>(details.si_addr)) return;
    registers[REG_RIP] = *reinterpret_cast<const greg_t*>(registers[REG_RSP]) - 1;
    registers[REG_RSP] += sizeof(greg_t);
#elif defined(__aarch64__)
    if (context.uc_mcontext.pc == reinterpret_cast<std::uintptr_t>(details.si_addr))
        context.uc_mcontext.pc = context.uc_mcontext.regs[30] - 4;
#endif
}

}  // namespace mc::mpl
