#include "native/preload/python/frames.hpp"

#include "native/preload/python/functions.hpp"
#include "native/preload/signal_safe/state.hpp"

namespace mc::native::python {
namespace {

// The interpreter keeps it under a pthread key. The monitor needs it to read the frames of a thread that is asleep.
std::uintptr_t own_thread_state() {
    const auto state = reinterpret_cast<std::uintptr_t>(interpreter.own_thread_state());
    if (this_thread.slot != nullptr) this_thread.slot->python_thread.store(state, std::memory_order_relaxed);
    return state;
}

bool walk_own_frames(const Reader& memory, auto&& on_call, auto&& on_entry) {
    bool is_whole = false;
    return survives([&] {
               const std::uintptr_t thread = own_thread_state();
               is_whole = thread == 0 || memory.walk(thread, on_call, on_entry);
           }) &&
           is_whole;
}

}  // namespace

std::span<const Place> own_frames(std::span<Place> room) {
    if (!is_identified()) return {};
    const Reader memory = reader();
    PythonStack stack(room);
    const auto add_call = [&](std::uintptr_t code, std::int64_t instruction) {
        const std::uint32_t function = function_of(memory, code);
        return stack.add_call({function, line_of(memory, code, function, instruction)}, kind_of(function));
    };
    return stack.finish(walk_own_frames(memory, add_call, [&] { return stack.add_entry(); }));
}

std::uint64_t digest_of_own_frames() {
    if (!is_identified()) return 0;
    const Reader memory = reader();
    std::uint64_t digest = 0;
    const auto add_call = [&](std::uintptr_t code, std::int64_t instruction) {
        digest = (digest + identity_of(memory, code) + instruction) * 0x9E3779B97F4A7C15;
        return true;
    };
    walk_own_frames(memory, add_call, [] { return true; });
    return digest;
}

}  // namespace mc::native::python
