// The time and the extra memory of the deep pass, on one program at two sizes.
//
// Usage: bench-deep-pass LIBRARY.image bench/programs/{big_heap,random_graph}/Main.hs
#include "census/heap/deep_pass.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "compiler/driver/driver.hpp"
#include "mpl/clock.hpp"
#include "mpl/resident_memory.hpp"
#include "rts/driver/load.hpp"
#include "rts/driver/main_loop.hpp"
#include "rts/profile/rooted_heap.hpp"

namespace mc::bench {
namespace {

constexpr int kRepeats = 3;

// Makes the pass whenever a major collection finds the heap no larger than the one before did. The first time is when
// the program has built all of it and is collecting it over and over.
class PassTimer final : public rts::Observer {
public:
    bool wants_major_instead() override { return false; }
    bool wants_major_too() override { return false; }

    void after_collection(rts::Machine& machine, rts::Collection collection) override {
        if (collection != rts::Collection::Major) return;
        const std::uint64_t bytes = machine.heap.survivor_bytes();
        if (bytes != std::exchange(previous_bytes_, bytes) || bytes < live_bytes) return;
        malloc_trim(0);
        std::ofstream("/proc/self/clear_refs") << "5";  // Resets the peak: see proc(5).
        const std::uint64_t resident_bytes = mpl::resident_memory().bytes();
        const std::uint64_t start_ns = mpl::thread_cpu_time_ns();
        rts::RootedHeap graph(machine);
        live_bytes = census::find_retention(graph)[census::kWholeHeap].retained_bytes;
        seconds = std::min(seconds, static_cast<double>(mpl::thread_cpu_time_ns() - start_ns) / 1e9);
        extra_bytes = mpl::resident_memory().peak_bytes - resident_bytes;
    }

    double seconds = 1e9;
    std::uint64_t live_bytes = 0;
    std::uint64_t extra_bytes = 0;

private:
    std::uint64_t previous_bytes_ = 0;
};

double time_at_scale(const bytecode::Image& image, int scale) {
    PassTimer timer;
    rts::run_main(*rts::load_machine(image, {}), {"Main", std::to_string(kRepeats + 1), std::to_string(scale)}, &timer);
    const auto live = static_cast<double>(timer.live_bytes);
    const auto extra = static_cast<double>(timer.extra_bytes);
    fmt::print(stderr, "{:6.1f} MB live: {:.3f} s, and {:.1f} MB more memory, which is {:.2f} of the heap\n",
               live / 1e6, timer.seconds, extra / 1e6, extra / live);
    return timer.seconds;
}

}  // namespace
}  // namespace mc::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc != 3) {
        fmt::print(stderr, "Usage: bench-deep-pass LIBRARY.image MAIN.hs\n");
        return 2;
    }
    mc::compiler::CompileOptions options;
    options.library_image = argv[1];
    options.main_file = argv[2];
    const mc::compiler::CompileResult compiled = mc::compiler::compile_program(options);
    fmt::print(stderr, "{}", compiled.errors);
    if (!compiled.image) return 1;

    ::dup2(::open("/dev/null", O_WRONLY), STDOUT_FILENO);  // The program's own answers.
    const double small = mc::bench::time_at_scale(*compiled.image, 10);
    const double large = mc::bench::time_at_scale(*compiled.image, 100);
    fmt::print(stderr, "Ten times the heap takes {:.1f} times as long.\n", large / small);
}
