// The instructions of threaded code. See Note [Threaded code] in engine.hpp; operands are given where each is defined.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rts/closure/frame.hpp"
#include "rts/primitives/inline_primitives.hpp"

namespace mc::rts {

// clang-format off
// A handler whose name ends in K is the one before it with a constant as its last operand.
#define MC_UNARY_ROWS(ROW, name) ROW(name, unary<Primitive::name>)
#define MC_BINARY_ROWS(ROW, name) \
    ROW(name, binary<Primitive::name, false>) ROW(name##K, binary<Primitive::name, true>)
#define MC_COMPARISON_ROWS(ROW, name) \
    ROW(name, jump_unless<Primitive::name, false>) ROW(name##K, jump_unless<Primitive::name, true>)
#define MC_CHECKED_ROWS(ROW, name) ROW(name, checked<Primitive::name>)
#define MC_UP_TO_4(ROW, name, code) ROW(name##1, code<1>) ROW(name##2, code<2>) ROW(name##3, code<3>) ROW(name##4, code<4>)
#define MC_UP_TO_6(ROW, name, code) MC_UP_TO_4(ROW, name, code) ROW(name##5, code<5>) ROW(name##6, code<6>)

#define MC_HANDLERS(ROW) /* name, the function in namespace `instruction` */ \
    /* data_instructions.hpp */ \
    MC_UP_TO_4(ROW, Move, move) \
    ROW(Constant, constant) \
    MC_UP_TO_6(ROW, Unpack, unpack) \
    ROW(Reserve, reserve) \
    MC_UP_TO_6(ROW, Allocate, allocate) \
    MC_UP_TO_6(ROW, Suspend, suspend) \
    ROW(AllocateAny, allocate_any) \
    ROW(SetField, set_field) \
    ROW(Foresee, foresee) \
    ROW(Push, push<true>) \
    ROW(PushSilently, push<false>) \
    ROW(ShiftLine, shift_line) \
    ROW(GetStack, get_stack) \
    ROW(SetStack, set_stack) \
    ROW(SetRootStack, set_root_stack) \
    ROW(AdoptStack, adopt_stack) \
    ROW(AdoptBirth, adopt_birth) \
    ROW(GetBirth, get_birth) \
    /* control_instructions.hpp */ \
    ROW(Evaluate, evaluate) \
    ROW(TailEvaluate, tail_evaluate) \
    ROW(Call, call) \
    ROW(TailCall, tail_call) \
    ROW(Apply, apply) \
    ROW(TailApply, tail_apply) \
    ROW(Return, return_register) \
    ROW(ReturnK, return_constant) \
    ROW(SetResult, set_result) \
    ROW(GetResult, get_result) \
    ROW(Jump, jump) \
    ROW(Loop, loop) \
    ROW(JumpUnlessTag, jump_unless_tag) \
    ROW(SwitchSmall, switch_tag<false>) \
    ROW(SwitchLarge, switch_tag<true>) \
    ROW(SwitchDense, switch_dense) \
    ROW(SwitchSparse, switch_sparse) \
    ROW(Unreachable, unreachable) \
    ROW(UpdateFrame, update_frame) \
    ROW(EvaluateFrame, evaluate_frame) \
    ROW(ApplyFrame, apply_frame) \
    ROW(RunFrame, run_frame) \
    ROW(OtherFrame, other_frame) \
    /* primitive_instructions.hpp */ \
    ROW(ComputeFew, compute<kFewOperands>) \
    ROW(ComputeMany, compute<kManyOperands>) \
    ROW(Invoke, invoke) \
    ROW(TailInvoke, tail_invoke) \
    ROW(ConstructorTag, constructor_tag) \
    ROW(MutVarWrite, write_variable) \
    ROW(ArrayWrite, write_element) \
    ROW(WriteInt64, write_bytes<std::uint64_t>) \
    ROW(WriteInt8, write_bytes<std::uint8_t>) \
    MC_UNARY_PRIMITIVES(MC_UNARY_ROWS, ROW) \
    MC_BINARY_PRIMITIVES(MC_BINARY_ROWS, ROW) \
    MC_COMPARISON_PRIMITIVES(MC_COMPARISON_ROWS, ROW) \
    MC_CHECKED_PRIMITIVES(MC_CHECKED_ROWS, ROW)
// clang-format on

enum class Handler : std::uint16_t {
#define MC_ROW(name, ...) name,
    MC_HANDLERS(MC_ROW)
#undef MC_ROW
        Leave,  // Goes back to the scheduler.
};
inline constexpr std::size_t kHandlerCount = static_cast<std::size_t>(Handler::Leave) + 1;

// One of a family, such as Move3 from Move1 and 3.
constexpr Handler with_count(Handler first, std::size_t count) {
    return static_cast<Handler>(static_cast<std::size_t>(first) + count - 1);
}
constexpr Handler with_constant(Handler handler) { return with_count(handler, 2); }

inline constexpr std::size_t kMaxMoves = 4;
inline constexpr std::size_t kMaxFields = 6;
inline constexpr std::size_t kFewOperands = 2;
inline constexpr std::size_t kManyOperands = 5;
inline constexpr std::size_t kInvokeOperands = 3;

// What comes straight after the return points of the runtime's own frames, in cells from the code's start: a Leave, and
// the frames that apply a function to a state token, and to an exception and a state token.
inline constexpr std::uint32_t kApplyFrameCells = ReturnPoint::kCells + kHandlerCells + 2;
inline constexpr std::uint32_t kLeaveCell = kFrameKindCount * (ReturnPoint::kCells + kHandlerCells);
inline constexpr std::uint32_t kApplyActionCell = kLeaveCell + kHandlerCells + ReturnPoint::kCells;
inline constexpr std::uint32_t kApplyHandlerCell = kApplyActionCell + kApplyFrameCells;

}  // namespace mc::rts
