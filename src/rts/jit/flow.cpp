#include "rts/jit/flow.hpp"

#include <map>
#include <utility>

#include "bytecode/primitives.hpp"

namespace mc::rts::jit {

using bytecode::Opcode;

Flow::Flow(const bytecode::Image& image, const bytecode::Procedure& procedure) : indices_(procedure.code.size()) {
    decode(image, procedure);
    for (std::uint32_t& successor : successors_) ++steps_[successor = indices_[successor]].arrivals;
    ++steps_.front().arrivals;

    std::map<std::uint32_t, std::uint32_t> loop_ends;
    for (std::uint32_t index = 0; index < steps_.size(); ++index) {
        if (steps_[index].opcode == Opcode::Loop) loop_ends[successors(index).front()] = index;
    }
    for (const auto& [head, last] : loop_ends) summarise_loop(head, last);
    while (propagate() && !loop_ends.empty()) {
    }
}

// Successors are offsets until all have been decoded.
void Flow::decode(const bytecode::Image& image, const bytecode::Procedure& procedure) {
    for (bytecode::CodeReader reader(procedure.code); !reader.at_end();) {
        indices_[reader.offset()] = static_cast<std::uint32_t>(steps_.size());
        first_successor_.push_back(static_cast<std::uint32_t>(successors_.size()));
        Step& step = steps_.emplace_back();
        step.opcode = reader.opcode();
        std::string_view operand_types;
        reader.operands(step.opcode, [&](char letter, std::uint32_t word) {
            if (letter == 'v') {
                const bytecode::Value value(word);
                const RegisterSet source = value.is_register() ? only(value.index()) : 0;
                step.reads |= source;
                if (operand_types.starts_with('d')) step.read_as_double |= source;
                if (!operand_types.empty()) operand_types.remove_prefix(1);
            } else if (letter == 'f') {
                for (const std::uint32_t pointer : image.frames[word].pointers) step.traced |= only(pointer);
            }
            if (letter == 'r') step.writes |= only(word);
            if (letter == 's') step.reads |= only(word);
            if (letter == 'l') successors_.push_back(word);
            if (letter == 'o') operand_types = info(static_cast<bytecode::Primitive>(word)).operands;
        });
        if (!info(step.opcode).ends_block) successors_.push_back(reader.offset());
    }
    first_successor_.push_back(static_cast<std::uint32_t>(successors_.size()));
}

std::span<const std::uint32_t> Flow::successors(std::uint32_t index) const {
    return {successors_.data() + first_successor_[index], successors_.data() + first_successor_[index + 1]};
}

// One backward pass. Says whether anything changed.
bool Flow::propagate() {
    bool changed = false;
    for (auto index = static_cast<std::uint32_t>(steps_.size()); index-- != 0;) {
        Step& step = steps_[index];
        for (const std::uint32_t next : successors(index)) {
            step.live_after |= steps_[next].live_before;
            step.doubles_after |= steps_[next].doubles_before;
        }
        const bool moves_double = step.opcode == Opcode::Move && (step.writes & step.doubles_after) != 0;
        const RegisterSet live = step.survivors() | step.reads;
        const RegisterSet doubles =
            (step.doubles_after & ~step.writes) | (moves_double ? step.reads : step.read_as_double);
        changed |= std::exchange(step.live_before, live) != live;
        changed |= std::exchange(step.doubles_before, doubles) != doubles;
    }
    return changed;
}

// Taking the loop to be all the code between its ends can only cost speed.
void Flow::summarise_loop(std::uint32_t head, std::uint32_t last) {
    RegisterSet written = 0;
    bool has_calls = false;
    for (const Step& step : steps().subspan(head, last - head)) {
        written |= step.writes;
        has_calls |= info(step.opcode).may_collect && step.opcode != Opcode::Reserve && step.opcode != Opcode::Loop;
    }
    steps_[head].heads_loop = true;
    steps_[head].unchanged_across_calls = has_calls ? ~written : 0;
}

}  // namespace mc::rts::jit
