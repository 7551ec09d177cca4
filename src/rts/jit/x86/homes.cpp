#include "rts/jit/x86/homes.hpp"

#include <bit>
#include <vector>

#include "rts/interpreter/moves.hpp"

namespace mc::rts::jit {
namespace {

bool has(RegisterSet set, std::uint32_t index) { return (set & only(index)) != 0; }

void for_each_in(RegisterSet set, std::invocable<std::uint32_t> auto&& visit) {
    for (; set != 0; set &= set - 1) visit(static_cast<std::uint32_t>(std::countr_zero(set)));
}

}  // namespace

bool Homes::is_only_vector(Value value) const {
    return value.is_register() && has(now.vector & ~now.general & ~now.frame, value.index());
}

Gp Homes::read(Value value, const Gp& scratch) {
    const bool has_own = value.is_register() && value.index() < kGeneralCount;
    const Gp to = has_own ? kGeneral[value.index()] : scratch;
    load(to, value);
    if (has_own) now = {now.general | only(value.index()), now.vector, now.in_frame()};
    return to;
}

Xmm Homes::read_double(Value value, const Xmm& scratch) {
    const bool has_own = value.is_register() && value.index() < kVectorCount;
    const Xmm to = has_own ? x86::xmm(value.index()) : scratch;
    load(to, value);
    if (has_own) now = {now.general, now.vector | only(value.index()), now.in_frame()};
    return to;
}

Operand Homes::operand(Value value, const Gp& scratch) {
    if (!value.is_register()) {
        const auto number = static_cast<std::int64_t>(program_.constant(value));
        if (number == static_cast<std::int32_t>(number)) return Imm(number);
    } else if (has(now.general, value.index())) {
        return kGeneral[value.index()];
    } else if (!is_only_vector(value)) {
        return slot(value.index());
    }
    load(scratch, value);
    return scratch;
}

void Homes::load(const Gp& to, Value value) {
    const std::uint32_t index = value.index();
    if (!value.is_register()) {
        out_.load_constant(to, program_.constant(value));
    } else if (has(now.general, index)) {
        if (to != kGeneral[index]) out_.mov(to, kGeneral[index]);
    } else if (has(now.vector, index)) {
        out_.movq(to, x86::xmm(index));
    } else {
        out_.mov(to, slot(index));
    }
}

void Homes::load(const Xmm& to, Value value) {
    const std::uint32_t index = value.index();
    if (!value.is_register()) {
        load(rax, value);
        out_.movq(to, rax);
    } else if (has(now.vector, index)) {
        if (to != x86::xmm(index)) out_.movaps(to, x86::xmm(index));
    } else if (has(now.general, index)) {
        out_.movq(to, kGeneral[index]);
    } else {
        out_.movsd(to, slot(index));
    }
}

void Homes::store(const Mem& to, Value value, const Gp& scratch) {
    if (value.is_register() && has(now.vector & ~now.general, value.index())) {
        out_.movsd(to, x86::xmm(value.index()));
        return;
    }
    const Operand from = operand(value, scratch);
    out_.emit(x86::Inst::kIdMov, to, from.isMem() ? read(value, scratch) : from);
}

void Homes::define(std::uint32_t index, const Gp& from) {
    const RegisterSet others = ~only(index);
    now = {now.general & others, now.vector & others, now.frame & others};
    if (index >= kGeneralCount) {
        out_.mov(slot(index), from);
        return;
    }
    if (from != kGeneral[index]) out_.mov(kGeneral[index], from);
    now.general |= only(index);
}

void Homes::define(std::uint32_t index, const Xmm& from) {
    const RegisterSet others = ~only(index);
    now = {now.general & others, now.vector & others, now.frame & others};
    if (index >= kVectorCount) {
        out_.movsd(slot(index), from);
        return;
    }
    if (from != x86::xmm(index)) out_.movaps(x86::xmm(index), from);
    now.vector |= only(index);
}

void Homes::define(std::uint32_t index, const Mem& from, bool is_double) {
    if (is_double) {
        out_.movsd(vector_target(index), from);
        define(index, vector_target(index));
    } else {
        out_.mov(target(index, rcx), from);
        define(index, target(index, rcx));
    }
}

void Homes::copy(std::uint32_t index, Value from, bool is_double) {
    if (from.kind() == Value::Kind::Void || (from.is_register() && from.index() == index)) return;
    if (is_double || is_only_vector(from)) {
        load(vector_target(index), from);
        define(index, vector_target(index));
    } else if (index < kGeneralCount) {
        load(kGeneral[index], from);
        define(index, kGeneral[index]);
    } else {
        define(index, read(from, rax));
    }
}

void Homes::store_in_frame(RegisterSet registers) {
    for_each_in(registers & ~now.in_frame(), [&](std::uint32_t index) { store(slot(index), in_register(index), rax); });
    now.frame |= registers;
}

bool Homes::satisfies(const Whereabouts& wanted, RegisterSet live) const {
    const RegisterSet lacking =
        (wanted.general & ~now.general) | (wanted.vector & ~now.vector) | (wanted.in_frame() & ~now.in_frame());
    return (lacking & live) == 0;
}

void Homes::conform(const Whereabouts& wanted, RegisterSet live) {
    store_in_frame(wanted.in_frame() & live);
    for_each_in(wanted.general & live, [&](std::uint32_t index) { read(in_register(index), rax); });
    for_each_in(wanted.vector & live, [&](std::uint32_t index) { read_double(in_register(index), kVectorScratch); });
    now = {wanted.general & live, wanted.vector & live, wanted.in_frame() & live};
}

// For `order_moves` the general registers come first, then the words of the frame, then rcx. Constants and doubles are
// in no destination, so they can wait until the rest have moved.
void Homes::pass(std::span<const std::uint32_t> values, std::uint32_t callee_frame) {
    constexpr std::uint32_t kFirstWord = kGeneralCount;
    std::uint32_t spare = kFirstWord + callee_frame + static_cast<std::uint32_t>(values.size());
    const auto place = [&](std::uint32_t number) -> Operand {
        if (number == spare) return rcx;
        return number < kFirstWord ? Operand(kGeneral[number]) : slot(number - kFirstWord);
    };
    std::vector<Move> moves;
    std::vector<std::pair<Operand, Value>> later;
    for (std::uint32_t index = 0; index < values.size(); ++index) {
        const Value value(values[index]);
        const std::uint32_t to = index < kGeneralCount ? index : kFirstWord + callee_frame + index;
        if (value.is_register() && !has(now.vector & ~now.general, value.index())) {
            moves.push_back({to, has(now.general, value.index()) ? value.index() : kFirstWord + value.index()});
            spare = std::max(spare, moves.back().from + 1);
        } else if (value.kind() != Value::Kind::Void) {
            later.emplace_back(place(to), value);
        }
    }
    for (const auto [to, from] : order_moves(moves, spare)) {
        const bool needs_register = place(to).isMem() && place(from).isMem();
        if (needs_register) out_.mov(rax, place(from).as<Mem>());
        out_.emit(x86::Inst::kIdMov, place(to), needs_register ? Operand(rax) : place(from));
    }
    for (const auto& [to, value] : later) to.isMem() ? store(to.as<Mem>(), value, rax) : load(to.as<Gp>(), value);
}

}  // namespace mc::rts::jit
