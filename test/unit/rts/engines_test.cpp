#include <gtest/gtest.h>

#include <cstdint>
#include <limits>
#include <numeric>

#include "image_builder.hpp"
#include "rts/driver/load.hpp"
#include "rts/driver/main_loop.hpp"

namespace mc::rts::test {
namespace {

using enum Opcode;
constexpr std::uint32_t kMain = 0;

Options stressed() {
    Options options;
    options.nursery_bytes = 4096;
    options.check_heap = true;
    return options;
}

// Under the JIT, where there is one, and under the interpreter.
int run(const ImageBuilder& builder, Options options = stressed()) {
    const int status = run_main(*load_machine(builder.image, options), {"test"});
    options.use_jit = false;
    EXPECT_EQ(run_main(*load_machine(builder.image, options), {"test"}), status);
    return status;
}

// depth n = if n == 0 then 0 else 1 + depth (n - 1)
std::uint32_t add_depth(ImageBuilder& b) {
    const std::uint32_t depth = b.add_procedure(1);
    const std::size_t deeper = b.emit(depth, {JumpUnless, Primitive::IntEqual, List{word(0), b.number(0)}, 0});
    b.emit(depth, {Return, List{b.number(0)}});
    b.land(depth, deeper);
    b.emit(depth, {Compute, List{0}, Primitive::IntSubtract, List{word(0), b.number(1)}});
    b.emit(depth, {Call, b.frame(0), List{0}, depth, List{word(0)}});
    b.emit(depth, {Compute, List{0}, Primitive::IntAdd, List{b.number(1), word(0)}});
    b.emit(depth, {Return, List{word(0)}});
    return depth;
}

// Makes `main` run this action, and exit with the tag of whatever it raises.
void catch_in_main(ImageBuilder& b, std::uint32_t action) {
    const std::uint32_t handler = b.add_procedure(2, {0});
    b.emit(handler, {Compute, List{0}, Primitive::ConstructorTag, List{pointer(0)}});
    b.emit(handler, {Compute, List{0}, Primitive::IntAdd, List{word(0), b.number(100)}});
    b.exit_with(handler, word(0));
    const auto closure = [&](std::uint32_t code) {
        return object(b.add_static(b.describe(Form::Function, 0, 0, code)));
    };
    b.emit(kMain, {TailInvoke, Primitive::Catch, List{closure(action), closure(handler)}});
}

int caught(bytecode::WellKnown exception) { return 100 + static_cast<int>(exception); }

TEST(BothEngines, RecurseThroughManyStackChunks) {
    ImageBuilder b;
    const std::uint32_t depth = add_depth(b);
    b.emit(kMain, {Call, b.frame(0), List{0}, depth, List{b.number(1'000'000)}});
    b.exit_with(kMain, word(0));
    EXPECT_EQ(run(b), 1'000'000);
}

TEST(BothEngines, RaiseStackOverflowPastTheLimit) {
    ImageBuilder b;
    const std::uint32_t action = b.add_procedure(1);
    b.emit(action, {TailCall, add_depth(b), List{b.number(1'000'000)}});
    catch_in_main(b, action);
    Options options = stressed();
    options.max_stack_bytes = 100'000;
    EXPECT_EQ(run(b, options), caught(bytecode::WellKnown::StackOverflow));
}

TEST(BothEngines, NoticeAThunkThatNeedsItself) {
    ImageBuilder b;
    const std::uint32_t code = b.add_procedure(0);
    const std::uint32_t thunk = object(b.add_static(b.describe(Form::Thunk, 0, 0, code)));
    b.emit(code, {TailEvaluate, thunk});
    const std::uint32_t action = b.add_procedure(1);
    b.emit(action, {TailEvaluate, thunk});
    catch_in_main(b, action);
    EXPECT_EQ(run(b), caught(bytecode::WellKnown::NonTermination));
}

TEST(BothEngines, WakeAThreadThatNothingCouldWake) {
    ImageBuilder b;
    const std::uint32_t action = b.add_procedure(1);
    b.emit(action, {Invoke, b.frame(0), List{0}, Primitive::MVarNew, List{}});
    b.emit(action, {TailInvoke, Primitive::MVarTake, List{pointer(0)}});
    catch_in_main(b, action);
    EXPECT_EQ(run(b), caught(bytecode::WellKnown::BlockedIndefinitelyOnMVar));
}

// Makes `main` wrap a boxed 7 in this many such thunks, and exit with the value of the outermost.
void force_chain(ImageBuilder& b, std::uint32_t thunk, std::uint32_t box, std::int64_t length) {
    const std::uint32_t chain = b.add_procedure(2, {1});
    const std::size_t more = b.emit(chain, {JumpUnless, Primitive::IntEqual, List{word(0), b.number(0)}, 0});
    b.emit(chain, {Evaluate, b.frame(0), 0, pointer(1)});
    b.emit(chain, {Unpack, 0, box, List{0}, List{0}});
    b.exit_with(chain, word(0));
    b.land(chain, more);
    b.emit(chain, {Reserve, b.frame(2, {1}), 3});
    b.emit(chain, {Allocate, 1, thunk, List{pointer(1)}});
    b.emit(chain, {Compute, List{0}, Primitive::IntSubtract, List{word(0), b.number(1)}});
    b.emit(chain, {Loop, b.frame(2, {1}), 0});
    b.emit(kMain, {TailCall, chain, List{b.number(length), object(b.add_static(box, {b.number(7)}))}});
}

TEST(BothEngines, ForceALongChainOfThunks) {
    ImageBuilder b;
    const std::uint32_t box = b.describe(Form::Constructor, 0, 1);
    const std::uint32_t increment = b.add_procedure(0);
    const std::uint32_t thunk = b.describe(Form::Thunk, 1, 0, increment);
    b.emit(increment, {Unpack, 0, thunk, List{1}, List{0}});
    b.emit(increment, {Evaluate, b.frame(0), 0, pointer(0)});
    b.emit(increment, {Unpack, 0, box, List{0}, List{0}});
    b.emit(increment, {Compute, List{0}, Primitive::IntAdd, List{word(0), b.number(1)}});
    b.emit(increment, {Reserve, b.frame(1), 2});
    b.emit(increment, {Allocate, 0, box, List{word(0)}});
    b.emit(increment, {Return, List{pointer(0)}});
    force_chain(b, thunk, box, 200'000);
    EXPECT_EQ(run(b), 200'007);
}

TEST(BothEngines, NeedNoStackForAChainOfTailEvaluations) {
    ImageBuilder b;
    const std::uint32_t same = b.add_procedure(0);
    const std::uint32_t thunk = b.describe(Form::Thunk, 1, 0, same);
    b.emit(same, {Unpack, 0, thunk, List{1}, List{0}});
    b.emit(same, {TailEvaluate, pointer(0)});
    force_chain(b, thunk, b.describe(Form::Constructor, 0, 1), 200'000);
    Options options = stressed();
    options.max_stack_bytes = 4096;
    EXPECT_EQ(run(b, options), 7);
}

// A function of `first` words that gives a function of the remaining ones, which reads them all as a decimal number.
std::uint32_t add_digits_function(ImageBuilder& b, std::uint32_t first, std::uint32_t total) {
    const auto fold = [&](std::uint32_t code, std::uint32_t count) {
        for (std::uint32_t index = 0; index < count; ++index) {
            b.emit(code, {Compute, List{12}, Primitive::IntMultiply, List{word(12), b.number(10)}});
            b.emit(code, {Compute, List{12}, Primitive::IntAdd, List{word(12), word(index)}});
        }
    };
    const std::uint32_t rest = total - first;
    const std::uint32_t inner = b.add_procedure(rest, {rest});
    const std::uint32_t closure = b.describe(Form::Function, 0, 1, inner);
    b.emit(inner, {Unpack, rest, closure, List{0}, List{12}});
    fold(inner, rest);
    b.emit(inner, {Return, List{word(12)}});

    const std::uint32_t outer = b.add_procedure(first);
    b.emit(outer, {Move, 12, b.number(0)});
    fold(outer, first);
    b.emit(outer, {Reserve, b.frame(13), 2});
    b.emit(outer, {Allocate, 0, closure, List{word(12)}});
    b.emit(outer, {Return, List{pointer(0)}});
    return object(b.add_static(b.describe(Form::Function, 0, 0, outer)));
}

TEST(BothEngines, GiveTheSameResultHoweverArgumentsAreGrouped) {
    constexpr std::uint32_t kArguments = 9;
    for (const std::uint32_t arity : {1, 3, 7, 8}) {
        // Each bit says whether an application ends after that argument.
        for (std::uint32_t breaks = 1U << (kArguments - 1); breaks < 1U << kArguments; breaks += 5) {
            ImageBuilder b;
            b.emit(kMain, {Move, 0, add_digits_function(b, arity, kArguments)});
            List arguments;
            for (std::uint32_t index = 0; index < kArguments; ++index) {
                arguments.push_back(b.number(index + 1));
                if ((breaks >> index & 1U) == 0) continue;
                b.emit(kMain, {Invoke, b.frame(1, {0}), List{}, Primitive::CollectMinor, List{}});
                b.emit(kMain, {Apply, b.frame(0), List{0}, pointer(0), std::exchange(arguments, {})});
            }
            b.exit_with(kMain, word(0));
            EXPECT_EQ(run(b), 123'456'789) << "arity " << arity << ", breaks " << breaks;
        }
    }
}

int switch_on(const std::vector<std::int64_t>& keys, std::int64_t subject) {
    ImageBuilder b;
    List constants;
    for (const std::int64_t key : keys) constants.push_back(b.number(key));
    b.emit(kMain, {Move, 0, b.number(subject)});
    const std::size_t otherwise = b.emit(kMain, {SwitchWord, 0, constants, List(keys.size()), 0});
    for (std::size_t index = 0; index <= keys.size(); ++index) {
        b.land(kMain, otherwise - keys.size() + index);
        b.exit_with(kMain, b.number(static_cast<std::int64_t>(index)));
    }
    return run(b);
}

TEST(BothEngines, SwitchOnFewDenseAndSparseKeys) {
    using Limits = std::numeric_limits<std::int64_t>;
    const std::vector<std::vector<std::int64_t>> tables = {
        {5}, {-1, 4, 9}, {-2, -1, 1, 2, 4}, {Limits::min(), -1000, 0, 77, 100'000, Limits::max()}};
    for (const std::vector<std::int64_t>& keys : tables) {
        for (std::size_t index = 0; index < keys.size(); ++index) EXPECT_EQ(switch_on(keys, keys[index]), index);
        for (const std::int64_t absent : {-3, 3, 78}) EXPECT_EQ(switch_on(keys, absent), keys.size());
    }
}

TEST(BothEngines, SwitchOnEveryTagOfSmallAndLargeTypes) {
    for (const std::uint32_t count : {1, 2, 3, 7, 8, 11}) {
        for (std::uint32_t tag = 0; tag < count; ++tag) {
            ImageBuilder b;
            b.emit(kMain, {Move, 0, object(b.add_static(b.describe(Form::Constructor, 0, 0, bytecode::kNone, tag)))});
            const std::size_t last = b.emit(kMain, {SwitchTag, 0, List(count)});
            for (std::uint32_t index = 0; index < count; ++index) {
                b.land(kMain, last + 1 - count + index);
                b.exit_with(kMain, b.number(index));
            }
            EXPECT_EQ(run(b), tag);
        }
    }
}

// Once with the divisor in a register, and once with it a constant, for which the translator has shortcuts.
void expect_division(Primitive primitive, std::int64_t a, std::int64_t divisor, std::int64_t expected) {
    for (const bool is_constant : {false, true}) {
        ImageBuilder b;
        b.emit(kMain, {Move, 1, b.number(divisor)});
        b.emit(kMain, {Compute, List{0}, primitive, List{b.number(a), is_constant ? b.number(divisor) : word(1)}});
        b.emit(kMain, {Compute, List{0}, Primitive::IntEqual, List{word(0), b.number(expected)}});
        b.exit_with(kMain, word(0));
        EXPECT_EQ(run(b), 1) << a << ' ' << info(primitive).spelling << ' ' << divisor;
    }
}

TEST(BothEngines, DivideWithEitherRounding) {
    using Limits = std::numeric_limits<std::int64_t>;
    for (const std::int64_t a : std::vector<std::int64_t>{Limits::min(), -1'000'000'007, -8, -7, 0, 7, Limits::max()}) {
        for (const std::int64_t divisor :
             std::vector<std::int64_t>{-3, 1, 2, 7, 10, 1024, 1'000'000'007, Limits::max()}) {
            const bool rounds_down = a % divisor != 0 && (a < 0) != (divisor < 0);
            expect_division(Primitive::IntQuot, a, divisor, a / divisor);
            expect_division(Primitive::IntRem, a, divisor, a % divisor);
            expect_division(Primitive::IntDiv, a, divisor, a / divisor - (rounds_down ? 1 : 0));
            expect_division(Primitive::IntMod, a, divisor, a % divisor + (rounds_down ? divisor : 0));
        }
    }
    expect_division(Primitive::IntQuot, Limits::min(), -1, Limits::min());
    expect_division(Primitive::IntMod, Limits::min(), -1, 0);
    expect_division(Primitive::IntDiv, 5, 0, 0);
}

TEST(BothEngines, PassAnExceptionOfTheRuntimeOnToTheProgram) {
    ImageBuilder b;
    const std::uint32_t action = b.add_procedure(1);
    b.emit(action, {Invoke, b.frame(0), List{0}, Primitive::BytesNew, List{b.number(std::int64_t{1} << 60U)}});
    b.exit_with(action, b.number(0));
    catch_in_main(b, action);
    EXPECT_EQ(run(b), caught(bytecode::WellKnown::HeapOverflow));
}

#ifdef MC_HAS_NAMED_BACKTRACES
TEST(JitDeathTest, LetsABacktraceThroughToItsCallers) {
    ImageBuilder b;
    b.emit(kMain, {Unreachable});
    EXPECT_DEATH(run_main(*load_machine(b.image, {}), {"test"}), "cannot return(.|\n)*run_main");
}
#endif

TEST(BothEngines, HaveCodeForEveryPrimitive) {
    ImageBuilder b;
    const std::size_t skip = b.emit(kMain, {JumpUnless, Primitive::IntEqual, List{b.number(0), b.number(1)}, 0});
    for (std::size_t row = 0; row < std::size(bytecode::kPrimitives); ++row) {
        const auto primitive = static_cast<Primitive>(row);
        List results(info(primitive).results.size());
        std::iota(results.begin(), results.end(), 0);
        const List operands(info(primitive).operands.size(), word(0));
        if (info(primitive).may_collect) {
            b.emit(kMain, {Invoke, b.frame(0), results, primitive, operands});
        } else {
            b.emit(kMain, {Compute, results, primitive, operands});
        }
    }
    b.land(kMain, skip);
    b.exit_with(kMain, b.number(3));
    EXPECT_EQ(run(b), 3);  // Loading aborts on a primitive with no code.
}

}  // namespace
}  // namespace mc::rts::test
