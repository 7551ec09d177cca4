#include "rts/interpreter/assembler.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "mpl/assert.hpp"
#include "rts/interpreter/fusions.hpp"
#include "rts/interpreter/interpreter.hpp"

namespace mc::rts {
namespace {

struct Fusion {
    std::size_t length;
    std::array<Handler, 4> run;
};

constexpr Fusion kFusions[] = {
#define MC_TWO(a, b) {2, {Handler::a, Handler::b}},
#define MC_THREE(a, b, c) {3, {Handler::a, Handler::b, Handler::c}},
#define MC_FOUR(a, b, c, d) {4, {Handler::a, Handler::b, Handler::c, Handler::d}},
    MC_FUSIONS(MC_TWO, MC_THREE, MC_FOUR)
#undef MC_TWO
#undef MC_THREE
#undef MC_FOUR
};

// For each handler, the rows that start with it, longest first.
std::vector<std::vector<std::size_t>> fusions_by_first() {
    std::vector<std::vector<std::size_t>> rows(kHandlerCount);
    for (std::size_t length = kFusions[0].run.size(); length >= 2; --length) {
        for (std::size_t row = 0; row < std::size(kFusions); ++row) {
            if (kFusions[row].length == length) rows[static_cast<std::size_t>(kFusions[row].run[0])].push_back(row);
        }
    }
    return rows;
}

Handler handler_for(FrameKind kind) {
    if (kind == FrameKind::Update) return Handler::UpdateFrame;
    if (kind == FrameKind::Evaluate) return Handler::EvaluateFrame;
    return kind == FrameKind::Run || kind == FrameKind::Handle ? Handler::RunFrame : Handler::OtherFrame;
}

}  // namespace

Assembler::Assembler(Program& program) : program_(program), code_(program.editable_code()) {
    for (std::uint32_t index = 0; index < kFrameKindCount; ++index) {
        const auto kind = static_cast<FrameKind>(index);
        instructions_.push_back({return_point_of(kind), handler_for(kind)});
    }
    MC_ASSERT(here() == kLeaveCell);
    begin(Handler::Leave);
    const Label action = apply_frame({false});
    const Label handler = apply_frame({true, false});
    flush();
    MC_ASSERT(cell_of(action) == kApplyActionCell && cell_of(handler) == kApplyHandlerCell);
}

Label Assembler::new_label() {
    label_cells_.push_back(bytecode::kNone);
    return static_cast<Label>(label_cells_.size() - 1);
}

void Assembler::bind(Label label) { label_cells_[static_cast<std::size_t>(label)] = here(); }

Assembler& Assembler::begin(Handler handler) {
    instructions_.push_back({here(), handler});
    return wide(0);
}

Assembler& Assembler::cell(std::size_t value) {
    code_.push_back(static_cast<Cell>(value));
    return *this;
}

Assembler& Assembler::wide(Word value) { return cell(value).cell(value >> 32U); }

Assembler& Assembler::label(Label target) {
    uses_.push_back({here(), instructions_.back().cell, target});
    return cell(0);
}

Assembler& Assembler::return_point(std::uint32_t layout, std::uint32_t result_register) {
    const std::uint32_t size = program_.layout(layout).size_words;
    return cell(layout).slot(size + 1).slot(result_register == bytecode::kNone ? size : result_register);
}

Label Assembler::apply_frame(const std::vector<bool>& is_pointer) {
    if (const auto known = apply_frames_.find(is_pointer); known != apply_frames_.end()) return known->second;
    for (auto first = is_pointer.end(); first != is_pointer.begin();) {
        const auto [entry, is_new] = apply_frames_.try_emplace(std::vector<bool>(--first, is_pointer.end()));
        if (!is_new) continue;
        entry->second = new_label();
        promised_apply_frames_.push_back(entry->first);
    }
    return apply_frames_.at(is_pointer);
}

void Assembler::write_apply_frame(const std::vector<bool>& is_pointer) {
    const auto count = static_cast<std::uint32_t>(is_pointer.size());
    std::vector<std::uint32_t> pointers;
    for (std::uint32_t index = 0; index < count; ++index) {
        if (is_pointer[index]) pointers.push_back(index);
    }
    return_point(program_.add_apply_layout(count, std::move(pointers)));
    bind(apply_frames_.at(is_pointer));
    const std::vector<bool> tail(is_pointer.begin() + 1, is_pointer.end());
    begin(Handler::ApplyFrame).cell(count).cell(tail.empty() ? 0 : cell_of(apply_frames_.at(tail)));
}

Label Assembler::resumption(std::uint32_t layout, Label target) {
    return promised_resumptions_.emplace_back(Resumption{new_label(), layout, target}).label;
}

void Assembler::flush() {
    for (const std::vector<bool>& is_pointer : promised_apply_frames_) write_apply_frame(is_pointer);
    promised_apply_frames_.clear();
    for (const Resumption& promised : promised_resumptions_) {
        return_point(promised.layout);
        bind(promised.label);
        begin(Handler::Jump).label(promised.target);
    }
    promised_resumptions_.clear();
}

void Assembler::finish() {
    flush();
    for (const Use& use : uses_) {
        MC_ASSERT(cell_of(use.target) != bytecode::kNone);
        code_[use.cell] = (cell_of(use.target) - use.instruction) * Cell{sizeof(Cell)};
    }
    const std::span<const void* const> addresses = handler_addresses();
    const std::vector<std::vector<std::size_t>> rows_by_first = fusions_by_first();
    for (std::span<const Placed> rest = instructions_; !rest.empty(); rest = rest.subspan(1)) {
        const auto starts_here = [&](std::size_t row) {
            const auto run = std::span(kFusions[row].run).first(kFusions[row].length);
            return run.size() <= rest.size() &&
                   std::ranges::equal(run, rest.first(run.size()), {}, {}, &Placed::handler);
        };
        auto index = static_cast<std::size_t>(rest.front().handler);
        const std::vector<std::size_t>& rows = rows_by_first[index];
        if (const auto row = std::ranges::find_if(rows, starts_here); row != rows.end()) index = kHandlerCount + *row;
        std::memcpy(&code_[rest.front().cell], &addresses[index], sizeof(void*));
    }
}

}  // namespace mc::rts
