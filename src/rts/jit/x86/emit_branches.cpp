// Jumps, loops and switches, and keeping the homes of values in agreement across them.
#include <algorithm>

#include "rts/jit/x86/emitter.hpp"

namespace mc::rts::jit {
namespace {

// A few tests are predicted better than a jump through a table.
constexpr std::size_t kMostTests = 4;
constexpr std::size_t kLeastCasesForTable = 9;
constexpr Word kTableEntriesPerCase = 8;

// Asks for little, since other ways in must provide it. A loop gets its values in registers.
Whereabouts for_meeting(const Step& step, const Whereabouts& first) {
    const RegisterSet doubles = step.doubles_before & below(kVectorCount);
    if (step.heads_loop) return {below(kGeneralCount) & ~doubles, doubles, step.unchanged_across_calls};
    const RegisterSet vector = first.vector & (doubles | ~first.general);
    return {first.general & ~vector, vector, 0};
}

}  // namespace

const Emitter::Target& Emitter::target(std::uint32_t index) {
    std::optional<Target>& known = targets_[index];
    const Step& step = flow_.steps()[index];
    if (!known) known = {out_.newLabel(), step.arrivals == 1 ? homes_.now : for_meeting(step, homes_.now)};
    return *known;
}

void Emitter::fall_into(std::uint32_t index) {
    if (!targets_[index] && !(is_reachable_ && step_->arrivals > 1)) return;
    const Target& next = target(index);
    if (is_reachable_) homes_.conform(next.wanted, step_->live_before);
    out_.bind(next.label);
    homes_.now = next.wanted;
    is_reachable_ = true;
}

// What a conditional jump must go to in order to get to this offset.
Label Emitter::edge(std::uint32_t offset) {
    const std::uint32_t index = flow_.index_at(offset);
    const Target& next = target(index);
    const RegisterSet live = flow_.steps()[index].live_before;
    if (homes_.satisfies(next.wanted, live)) return next.label;
    const Label adapter = out_.newLabel();
    const Detour detour(*this, Heat::Often, adapter);
    homes_.conform(next.wanted, live);
    out_.jmp(next.label);
    return adapter;
}

void Emitter::jump(std::uint32_t offset) {
    is_reachable_ = offset == reader_.offset();
    if (is_reachable_) return;
    const std::uint32_t index = flow_.index_at(offset);
    const Target& next = target(index);
    homes_.conform(next.wanted, flow_.steps()[index].live_before);
    out_.jmp(next.label);
}

void Emitter::jump_either(CondCode condition, std::uint32_t if_true, std::uint32_t if_false) {
    if (if_true == reader_.offset()) {
        std::swap(if_true, if_false);
        condition = x86::negateCond(condition);
    }
    out_.j(condition, edge(if_true));
    jump(if_false);
}

void Emitter::loop() {
    const std::uint32_t layout = Program::layout_for(reader_.word());
    const Target& head = target(flow_.index_at(reader_.word()));
    const Label is_interrupted = out_.newLabel();
    homes_.conform(head.wanted, step_->live_before);
    out_.cmp(saved(&Registers::stack_limit), 0);
    out_.jne(head.label);
    out_.jmp(is_interrupted);
    const Detour detour(*this, Heat::Rare, is_interrupted);
    pause(layout, step_->live_before, head.label);
}

void Emitter::switch_tag() {
    const Gp object = homes_.read(in_register(reader_.word()), rax);
    const List offsets = reader_.list();
    if (offsets.size() == 2) {
        out_.test(object.r8(), 1);
        return jump_either(CondCode::kNotZero, offsets[0], offsets[1]);
    }
    const std::uint32_t otherwise = offsets.back();
    std::vector<Case> cases;
    for (std::size_t tag = 0; tag < offsets.size(); ++tag) {
        if (offsets[tag] != otherwise) cases.push_back({static_cast<std::int64_t>(tag), offsets[tag]});
    }
    if (object != rax) out_.mov(rax, object);
    if (cases.empty() || static_cast<Word>(cases.back().key) + 1 < kLargeTag) {
        out_.and_(eax, kTagMask);
        for (Case& each : cases) ++each.key;
    } else {
        out_.and_(rax, ~kTagMask);
        out_.mov(eax, field(rax, &Closure::descriptor_and_flags));
        out_.mov(eax, out_.descriptor(&Descriptor::tag));
    }
    dispatch(rax, cases, otherwise);
}

void Emitter::switch_word() {
    const Gp subject = homes_.read(in_register(reader_.word()), rax);
    const List keys = reader_.list();
    const List offsets = reader_.list();
    std::vector<Case> cases;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        cases.push_back({static_cast<std::int64_t>(program_.constant(Value(keys[index]))), offsets[index]});
    }
    dispatch(subject, cases, reader_.word());
}

void Emitter::compare_with(const Gp& left, std::int64_t right) {
    if (right == static_cast<std::int32_t>(right)) {
        out_.cmp(left, right);
    } else {
        out_.mov(rcx, right);
        out_.cmp(left, rcx);
    }
}

// The cases are sorted. Nothing here changes the homes, since many jumps leave from the same ones.
void Emitter::dispatch(const Gp& key, std::span<const Case> cases, std::uint32_t otherwise) {
    is_reachable_ = false;
    if (cases.size() > kMostTests) {
        const Word range = static_cast<Word>(cases.back().key) - static_cast<Word>(cases.front().key);
        if (cases.size() >= kLeastCasesForTable && range < kTableEntriesPerCase * cases.size()) {
            return dispatch_by_table(key, cases, otherwise);
        }
        const std::size_t half = cases.size() / 2;
        const Label is_higher = out_.newLabel();
        compare_with(key, cases[half].key);
        out_.jge(is_higher);
        dispatch(key, cases.first(half), otherwise);
        if (is_reachable_) out_.jmp(edge(reader_.offset()));
        out_.bind(is_higher);
        return dispatch(key, cases.subspan(half), otherwise);
    }
    const auto next = std::ranges::find(cases, reader_.offset(), &Case::offset);
    for (auto each = cases.begin(); each != cases.end(); ++each) {
        if (each == next) continue;
        compare_with(key, each->key);
        out_.je(edge(each->offset));
    }
    if (next != cases.end()) {
        compare_with(key, next->key);
        out_.jne(edge(otherwise));
    }
    is_reachable_ = next != cases.end() || otherwise == reader_.offset();
    if (!is_reachable_) out_.jmp(edge(otherwise));
}

// The table is a row of jumps, which needs no addresses.
void Emitter::dispatch_by_table(const Gp& key, std::span<const Case> cases, std::uint32_t otherwise) {
    const Label elsewhere = edge(otherwise);
    const auto least = static_cast<Word>(cases.front().key);
    std::vector<Label> labels(static_cast<Word>(cases.back().key) - least + 1, elsewhere);
    for (const Case& each : cases) labels[static_cast<Word>(each.key) - least] = edge(each.offset);

    const Label table = out_.newLabel();
    out_.load_constant(rcx, 0 - least);
    out_.lea(rax, x86::ptr(rcx, key));
    out_.cmp(rax, labels.size());
    out_.jae(elsewhere);
    out_.lea(rcx, x86::ptr(table));
    out_.lea(rax, x86::ptr(rax, rax, 2));  // A jump has five bytes.
    out_.add(rax, rcx);
    out_.jmp(rax);
    out_.bind(table);
    for (const Label& label : labels) out_.long_().jmp(label);
}

}  // namespace mc::rts::jit
