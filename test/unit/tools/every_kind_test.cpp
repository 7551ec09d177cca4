// The heap passes on a real heap. It is here because it needs the compiler as well as the runtime.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "../support/slow_retainers.hpp"
#include "census/heap/retainers.hpp"
#include "census/heap/tally.hpp"
#include "compiler/driver/driver.hpp"
#include "mpl/process.hpp"
#include "rts/driver/load.hpp"
#include "rts/driver/main_loop.hpp"
#include "rts/profile/haskell_graph.hpp"

namespace mc::rts {
namespace {

class CheckingObserver final : public Observer {
public:
    bool wants_major_instead() override { return false; }
    bool wants_major_too() override { return false; }

    void after_collection(Machine& machine, Collection collection) override {
        if (collection != Collection::Major) return;
        HaskellGraph graph(machine);
        const std::vector<census::Holding> expected = census::slow_holdings(graph, 8);
        std::vector<census::Holding> found = census::find_holdings(graph, 8);
        std::sort(found.begin(), found.end());
        EXPECT_TRUE(found == expected);
        EXPECT_EQ(census::tally(graph).total_bytes, machine.heap.survivor_bytes());

        std::vector<Closure*> roots;
        graph.for_each_root([&](Closure* root) { roots.push_back(root); });
        const std::set<Closure*> reached = census::slow_reach(graph, roots, true);
        graph.for_each_object([&](Closure* object, std::uint64_t bytes) {
            EXPECT_TRUE(bytes == 0 || reached.contains(object)) << info(machine.program.kind(*object)).name;
        });
        for (Closure* object : reached) note(machine.program, *object);
    }

    std::set<Kind> kinds;
    std::set<FrameKind> frame_kinds;

private:
    void note(const Program& program, Closure& object) {
        kinds.insert(program.kind(object));
        if (program.describe(object).shape == Shape::Frames)
            for_each_frame(program, frame_words(object), [&](Frame frame) { frame_kinds.insert(frame.kind()); });
    }
};

TEST(Census, AgreesWithTheDefinitionWhileEveryKindOfClosureAndFrameIsAlive) {
    const std::filesystem::path build = std::filesystem::path(mpl::executable_path()).parent_path();
    compiler::CompileOptions options;
    options.main_file = (build / __FILE__).parent_path() / "../../programs/census/every-kind/Main.hs";
    options.library_image = build / "library.image";
    const compiler::CompileResult compiled = compiler::compile_program(options);
    if (!compiled.image) FAIL() << compiled.errors;

    const std::unique_ptr<Machine> machine = load_machine(*compiled.image, {});
    CheckingObserver observer;
    testing::internal::CaptureStdout();
    const int status = run_main(*machine, {"every-kind"}, &observer);
    const std::string output = testing::internal::GetCapturedStdout();
    EXPECT_EQ(status, 0);
    EXPECT_FALSE(HasFailure()) << output;

    observer.kinds.insert(Kind::FetchMe);  // It takes a second rank: see test/commands/sparks_test.py.
    for (std::uint32_t kind = 0; kind < kKindCount; ++kind)
        EXPECT_TRUE(observer.kinds.contains(static_cast<Kind>(kind))) << kKinds[kind].name;
    for (std::uint32_t kind = 0; kind < kFrameKindCount; ++kind)
        EXPECT_TRUE(observer.frame_kinds.contains(static_cast<FrameKind>(kind))) << kFrameKinds[kind].name;
}

}  // namespace
}  // namespace mc::rts
