// The primitives on words and doubles that need no call. inline_primitives.hpp says what they must compute.
#include <bit>
#include <utility>

#include "rts/jit/x86/emitter.hpp"

namespace mc::rts::jit {
namespace {

namespace Inst = x86::Inst;
using enum Primitive;

template <class Meaning>
struct Row {
    Primitive primitive;
    Meaning meaning;
};

template <class Meaning, std::size_t kCount>
std::optional<Meaning> look_up(const Row<Meaning> (&rows)[kCount], Primitive primitive) {
    for (const Row<Meaning>& row : rows) {
        if (row.primitive == primitive) return row.meaning;
    }
    return std::nullopt;
}

constexpr Row<CondCode> kWordTests[] = {{IntEqual, CondCode::kE},    {IntNotEqual, CondCode::kNE},
                                        {IntLess, CondCode::kL},     {IntLessEqual, CondCode::kLE},
                                        {IntGreater, CondCode::kG},  {IntGreaterEqual, CondCode::kGE},
                                        {WordLess, CondCode::kB},    {WordLessEqual, CondCode::kBE},
                                        {WordGreater, CondCode::kA}, {WordGreaterEqual, CondCode::kAE}};

// A NaN makes `ucomisd` say "below", so these only ever ask for "above".
constexpr Row<CondCode> kDoubleOrderings[] = {{DoubleGreater, CondCode::kA},
                                              {DoubleGreaterEqual, CondCode::kAE},
                                              {DoubleLess, CondCode::kA},
                                              {DoubleLessEqual, CondCode::kAE}};

constexpr Row<Inst::Id> kCombinations[] = {{IntAdd, Inst::kIdAdd},       {IntSubtract, Inst::kIdSub},
                                           {IntMultiply, Inst::kIdImul}, {BitAnd, Inst::kIdAnd},
                                           {BitOr, Inst::kIdOr},         {BitXor, Inst::kIdXor}};
constexpr Row<Inst::Id> kChecked[] = {
    {IntAddChecked, Inst::kIdAdd}, {IntSubtractChecked, Inst::kIdSub}, {IntMultiplyChecked, Inst::kIdImul}};
constexpr Row<Inst::Id> kShifts[] = {
    {ShiftLeft, Inst::kIdShl}, {ShiftRightSigned, Inst::kIdSar}, {ShiftRight, Inst::kIdShr}};
constexpr Row<Inst::Id> kInPlace[] = {{IntNegate, Inst::kIdNeg}, {BitNot, Inst::kIdNot}, {ByteSwap, Inst::kIdBswap}};

struct Narrowing {
    std::uint32_t dropped_bits;
    Inst::Id shift_back;
};
constexpr Row<Narrowing> kNarrowings[] = {{NarrowInt8, {56, Inst::kIdSar}},   {NarrowInt16, {48, Inst::kIdSar}},
                                          {NarrowInt32, {32, Inst::kIdSar}},  {NarrowWord8, {56, Inst::kIdShr}},
                                          {NarrowWord16, {48, Inst::kIdShr}}, {NarrowWord32, {32, Inst::kIdShr}}};

constexpr Row<Inst::Id> kOnDoubles[] = {{DoubleAdd, Inst::kIdAddsd},
                                        {DoubleSubtract, Inst::kIdSubsd},
                                        {DoubleMultiply, Inst::kIdMulsd},
                                        {DoubleDivide, Inst::kIdDivsd},
                                        {DoubleSqrt, Inst::kIdSqrtsd}};
// A Float is kept as a double. For these five, rounding the double result gives exactly the float result.
constexpr Row<Inst::Id> kOnFloats[] = {{FloatAdd, Inst::kIdAddsd},      {FloatSubtract, Inst::kIdSubsd},
                                       {FloatMultiply, Inst::kIdMulsd}, {FloatDivide, Inst::kIdDivsd},
                                       {FloatSqrt, Inst::kIdSqrtsd},    {DoubleToFloat, Inst::kIdMovaps}};

constexpr std::uint32_t kOwnerOfRdx = kGeneralCount - 1;

bool is_register(Value value, std::uint32_t index) { return value.is_register() && value.index() == index; }

}  // namespace

// If it is a comparison, sets the flags and says what they are when it holds.
std::optional<CondCode> Emitter::compare(Primitive primitive, List operands) {
    if (operands.size() != 2) return std::nullopt;
    Value left(operands[0]);
    Value right(operands[1]);
    if (const std::optional<CondCode> holds = look_up(kWordTests, primitive)) {
        const bool is_swapped = !left.is_register();
        if (is_swapped) std::swap(left, right);
        const Gp first = homes_.read(left, rax);
        out_.emit(Inst::kIdCmp, first, homes_.operand(right, rcx));
        return is_swapped ? x86::reverseCond(*holds) : *holds;
    }
    if (const std::optional<CondCode> holds = look_up(kDoubleOrderings, primitive)) {
        if (primitive == DoubleLess || primitive == DoubleLessEqual) std::swap(left, right);
        const Xmm first = homes_.read_double(left, kVectorScratch);
        out_.ucomisd(first, homes_.read_double(right, kOtherVectorScratch));
        return holds;
    }
    if (primitive != DoubleEqual && primitive != DoubleNotEqual) return std::nullopt;
    homes_.load(kVectorScratch, left);
    out_.cmpsd(kVectorScratch, homes_.read_double(right, kOtherVectorScratch), x86::CmpImm::kEQ);
    out_.movd(eax, kVectorScratch);
    out_.test(eax, eax);
    return primitive == DoubleEqual ? CondCode::kNotZero : CondCode::kZero;
}

// These two say whether the primitive was one of theirs.
bool Emitter::compute_word(List results, Primitive primitive, List operands) {
    if (results.empty() || operands.empty()) return false;
    const Value first(operands.front());
    const Value last(operands.back());
    const Gp to = Homes::target(results[0]);
    if (const auto instruction = look_up(kCombinations, primitive)) {
        combine(*instruction, results[0], first, last);
    } else if (const auto checked = look_up(kChecked, primitive)) {
        combine(*checked, results[0], first, last);
        out_.seto(x86::al);
        out_.movzx(Homes::target(results[1]), x86::al);
        homes_.define(results[1], Homes::target(results[1]));
    } else if (const auto direction = look_up(kShifts, primitive)) {
        shift(*direction, results[0], first, last);
    } else if (primitive == IntQuot || primitive == IntRem || primitive == IntDiv || primitive == IntMod) {
        divide(primitive, results[0], first, last);
    } else if (primitive == WordQuot || primitive == WordRem) {
        return divide_words(primitive, results[0], first, last);
    } else if (const auto change = look_up(kInPlace, primitive)) {
        homes_.load(to, first);
        out_.emit(*change, to);
        homes_.define(results[0], to);
    } else if (const auto narrowing = look_up(kNarrowings, primitive)) {
        homes_.load(to, first);
        out_.shl(to, narrowing->dropped_bits);
        out_.emit(narrowing->shift_back, to, narrowing->dropped_bits);
        homes_.define(results[0], to);
    } else if (primitive == DoubleToInt) {
        out_.cvttsd2si(to, homes_.read_double(first, kVectorScratch));
        homes_.define(results[0], to);
    } else if (primitive == ConstructorTag) {
        homes_.load(rax, first);
        out_.and_(rax, ~kTagMask);
        out_.mov(eax, field(rax, &Closure::descriptor_and_flags));
        out_.mov(to.r32(), out_.descriptor(&Descriptor::tag));
        homes_.define(results[0], to);
    } else {
        return false;
    }
    return true;
}

bool Emitter::compute_double(std::uint32_t result, Primitive primitive, List operands) {
    const Xmm to = Homes::vector_target(result);
    if (const auto instruction = look_up(kOnDoubles, primitive)) {
        combine_doubles(*instruction, result, operands, false);
    } else if (const auto rounded = look_up(kOnFloats, primitive)) {
        combine_doubles(*rounded, result, operands, true);
    } else if (primitive == DoubleNegate || primitive == DoubleAbs) {
        constexpr Word kSign = Word{1} << 63U;
        homes_.load(to, Value(operands[0]));
        out_.load_constant(rax, primitive == DoubleNegate ? kSign : ~kSign);
        out_.movq(kOtherVectorScratch, rax);
        out_.emit(primitive == DoubleNegate ? Inst::kIdXorps : Inst::kIdAndps, to, kOtherVectorScratch);
        homes_.define(result, to);
    } else if (primitive == IntToDouble) {
        const Gp from = homes_.read(Value(operands[0]), rax);
        out_.xorps(to, to);  // Or the conversion would wait for what the register held before.
        out_.cvtsi2sd(to, from);
        homes_.define(result, to);
    } else {
        return false;
    }
    return true;
}

// The flags are those of the instruction.
void Emitter::combine(asmjit::InstId instruction, std::uint32_t result, Value left, Value right) {
    if (instruction != Inst::kIdSub && (!left.is_register() || is_register(right, result))) std::swap(left, right);
    const Gp to = is_register(right, result) ? Gp(rax) : Homes::target(result);
    const Operand second = homes_.operand(right, rcx);
    homes_.load(to, left);
    instruction == Inst::kIdImul&& second.isImm() ? out_.emit(instruction, to, to, second)
                                                  : out_.emit(instruction, to, second);
    homes_.define(result, to);
}

void Emitter::shift(asmjit::InstId instruction, std::uint32_t result, Value value, Value count) {
    const Gp to = Homes::target(result);
    if (count.is_register()) homes_.load(rcx, count);
    homes_.load(to, value);
    count.is_register() ? out_.emit(instruction, to, x86::cl)
                        : out_.emit(instruction, to, Imm(program_.constant(count) % 64));
    homes_.define(result, to);
}

void Emitter::free_rdx() {
    homes_.store_in_frame(step_->live_before & only(kOwnerOfRdx));
    homes_.forget_general(kOwnerOfRdx);
}

// Only by a constant, as in showing a number. Says whether it was.
bool Emitter::divide_words(Primitive primitive, std::uint32_t result, Value dividend, Value divisor) {
    if (divisor.is_register() || program_.constant(divisor) == 0) return false;
    free_rdx();
    homes_.load(rax, dividend);
    homes_.load(rcx, divisor);
    out_.xor_(x86::edx, x86::edx);
    out_.div(rcx);
    homes_.define(result, primitive == WordQuot ? rax : x86::rdx);
    return true;
}

void Emitter::divide(Primitive primitive, std::uint32_t result, Value dividend, Value divisor) {
    const bool rounds_down = primitive == IntDiv || primitive == IntMod;
    const bool wants_quotient = primitive == IntDiv || primitive == IntQuot;
    free_rdx();

    if (const Word known = divisor.is_register() ? 0 : program_.constant(divisor);
        static_cast<std::int64_t>(known) > 1) {
        const Gp quotient = divide_by_constant(rounds_down, dividend, known);
        if (wants_quotient) return homes_.define(result, quotient);
        out_.load_constant(rcx, known);
        out_.imul(rcx, quotient);
        homes_.load(rax, dividend);
        out_.sub(rax, rcx);
        return homes_.define(result, rax);
    }
    const Label would_trap = out_.newLabel();
    const Label done = out_.newLabel();
    homes_.load(rax, dividend);
    homes_.load(rcx, divisor);
    out_.lea(x86::rdx, x86::ptr(rcx, 1));
    out_.cmp(x86::rdx, 1);
    out_.jbe(would_trap);
    out_.cqo();
    out_.idiv(rcx);
    if (rounds_down) {
        out_.test(x86::rdx, x86::rdx);
        out_.jz(done);
        out_.xor_(rcx, x86::rdx);
        out_.jns(done);
        out_.xor_(rcx, x86::rdx);
        out_.add(x86::rdx, rcx);
        out_.dec(rax);
    }
    out_.bind(done);
    homes_.define(result, wants_quotient ? rax : x86::rdx);

    const Detour detour(*this, Heat::Rare, would_trap);  // By 0 or -1.
    out_.imul(rax, rcx);
    out_.xor_(x86::edx, x86::edx);
    out_.jmp(done);
}

// Granlund and Montgomery's multiplication by a reciprocal, on the dividend with its sign taken off: by complement to
// round down, and by negation to round towards zero. Either leaves at most 2^63.
Gp Emitter::divide_by_constant(bool rounds_down, Value dividend, Word divisor) {
    const auto bits = static_cast<unsigned>(std::bit_width(divisor - 1));
    homes_.load(x86::rdx, dividend);
    if (rounds_down && std::has_single_bit(divisor)) {
        out_.sar(x86::rdx, bits);
        return x86::rdx;
    }
    const auto toggle_sign = [&] {
        out_.xor_(x86::rdx, rcx);
        if (!rounds_down) out_.sub(x86::rdx, rcx);
    };
    out_.mov(rcx, x86::rdx);
    out_.sar(rcx, 63);
    toggle_sign();
    if (std::has_single_bit(divisor)) {
        out_.shr(x86::rdx, bits);
    } else {
        out_.load_constant(rax, static_cast<Word>((__uint128_t{1} << (63 + bits)) / divisor) + 1);
        out_.mul(x86::rdx);
        out_.shr(x86::rdx, bits - 1);
    }
    toggle_sign();
    return x86::rdx;
}

// With one operand, it is both the left and the right.
void Emitter::combine_doubles(asmjit::InstId instruction, std::uint32_t result, List operands, bool is_float) {
    const Value left(operands.front());
    const Value right(operands.back());
    const Xmm to = is_register(right, result) && left != right ? kVectorScratch : Homes::vector_target(result);
    const Xmm second = homes_.read_double(right, kOtherVectorScratch);
    homes_.load(to, left);
    out_.emit(instruction, to, second);
    if (is_float) {
        out_.cvtsd2ss(to, to);
        out_.cvtss2sd(to, to);
    }
    homes_.define(result, to);
}

}  // namespace mc::rts::jit
