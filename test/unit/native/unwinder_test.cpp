#include "native/preload/tracker/unwinder.hpp"

#include <alloca.h>
#include <gtest/gtest.h>
#include <unwind.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <memory>
#include <random>
#include <thread>
#include <vector>

#include "native/preload/signal_safe/state.hpp"
#include "native/preload/tracker/modules.hpp"
#include "native/preload/tracker/pages.hpp"

namespace mc::native {

// In place of the list of modules.
Place place_of(std::uintptr_t address) { return {1, address}; }

namespace {

using Addresses = std::vector<std::uintptr_t>;
using Inner = std::function<void()>;

Addresses stack_by_libgcc() {
    Addresses stack;
    const auto add = [](_Unwind_Context* frame, void* addresses) {
        int was_interrupted = 0;
        if (const std::uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted))
            static_cast<Addresses*>(addresses)->push_back(was_interrupted != 0 ? address : address - 1);
        return _URC_NO_REASON;
    };
    _Unwind_Backtrace(add, &stack);
    return stack;
}

void keep(void* memory) { asm volatile("" : : "r"(memory) : "memory"); }

// Each calls `inner` below another kind of frame.
[[gnu::noinline]] void below_varying_frame(const Inner& inner) {
    static std::size_t bytes = 0;
    keep(alloca(16 + (bytes += 48) % 1000));
    inner();
    keep(&bytes);
}

[[gnu::noinline]] void below_realigned_frame(const Inner& inner) {
    static std::size_t bytes = 0;
    alignas(128) std::array<char, 128> aligned{};
    keep(aligned.data());
    keep(alloca(16 + ++bytes % 100));
    inner();
    keep(aligned.data());
}

// The C library is optimised, and keeps no frame pointer.
void below_library(const Inner& inner) {
    std::array<const Inner*, 2> items{&inner, &inner};
    std::qsort(items.data(), items.size(), sizeof(void*), [](const void* item, const void* /*other*/) {
        (**static_cast<const Inner* const*>(item))();
        return 0;
    });
}

void below_signal(const Inner& inner) {
    static const Inner* pending = nullptr;
    pending = &inner;
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { (*pending)(); };
    action.sa_flags = SA_NODEFER | static_cast<int>(SA_RESETHAND);
    sigaction(SIGUSR2, &action, nullptr);
    raise(SIGUSR2);
}

class Unwinding : public testing::Test {
public:
    void SetUp() override { this_process.recording = &recording_; }

    void TearDown() override {
        this_process.recording = &no_recording;
        unmap_table(std::span(recording_.shared, 1));
    }

    // From its caller outwards.
    [[gnu::noinline]] std::pair<Addresses, Addresses> ours_and_libgccs() {
        std::pair<Addresses, Addresses> stacks{{}, stack_by_libgcc()};
        for (const Place place : unwinder_->unwind()) stacks.first.push_back(place.offset());
        const std::uintptr_t caller = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)) - 1;
        for (Addresses* const stack : {&stacks.first, &stacks.second})
            stack->erase(stack->begin(), std::ranges::find(*stack, caller));
        return stacks;
    }

    // One unwinder sees them all, so what it remembers of one stack meets the others.
    void compare_on_random_stacks() {
        constexpr std::array kFrames{below_varying_frame, below_realigned_frame, below_library, below_library,
                                     below_signal};
        std::mt19937 random(1);
        for (int trial = 0; trial < 500; ++trial) {
            Inner call = [&] {
                const auto [ours, expected] = ours_and_libgccs();
                ASSERT_GT(expected.size(), 2U);
                ASSERT_EQ(ours, expected) << "in trial " << trial;
            };
            for (unsigned depth = random() % 6; depth > 0; --depth)
                call = [below = kFrames[random() % kFrames.size()], call] { below(call); };
            call();
        }
    }

    void recurse(int depth, const Inner& inner) {
        depth == 0 ? inner() : recurse(depth - 1, inner);
        keep(&depth);
    }

private:
    Recording recording_{map_table<SharedState>(1).data(), false};
    std::unique_ptr<Unwinder> unwinder_ = std::make_unique<Unwinder>();
};

TEST_F(Unwinding, AgreesWithLibgccOnEveryKindOfFrame) { compare_on_random_stacks(); }

TEST_F(Unwinding, AgreesWithLibgccInAThread) {
    std::thread([&] { compare_on_random_stacks(); }).join();
}

TEST_F(Unwinding, KeepsTheInnermostFramesOfADeepStackAndMarksTheRest) {
    recurse(2000, [&] {
        auto [ours, expected] = ours_and_libgccs();
        ASSERT_GT(ours.size(), 500U);
        EXPECT_EQ(ours.back(), Place::omitted().offset());
        ours.pop_back();
        expected.resize(ours.size());
        EXPECT_EQ(ours, expected);
    });
}

}  // namespace
}  // namespace mc::native
