// The control flow of a procedure: blocks, jumps and switches.
#include <algorithm>

#include "compiler/anf/walk.hpp"
#include "compiler/emit/procedure.hpp"

namespace mc::compiler::emit {

using namespace anf;
using bytecode::Opcode;
using bytecode::Value;

namespace {

// The alternative for this word. A word that matches none cannot occur, so the last will do.
const Alternative& alternative_for(const Term& branch, std::uint64_t word) {
    const auto matches = [&](const Alternative& each) {
        return each.kind == Alternative::Kind::Number && each.number == word;
    };
    const auto found = std::find_if(branch.alternatives.begin(), branch.alternatives.end(), matches);
    return found != branch.alternatives.end() ? *found : branch.alternatives.back();
}

// A block that is given its stack cannot move to another line, so it starts on that of its first step. There is none if
// it starts with a cost centre.
std::optional<Site> first_site(const Term& block) {
    constexpr int kMaxSteps = 16;
    const Term* step = &block;
    for (int count = 0; step != nullptr && count < kMaxSteps; ++count) {
        if (step->operation.kind == Operation::Kind::Push) return std::nullopt;
        const Site& site =
            step->kind == Term::Kind::Let ? step->variables.front()->object->site : step->operation.place.site;
        if (site.centre != nullptr) return site;
        step = step->alternatives.empty() ? step->next : step->alternatives.back().body;
    }
    return Site();
}

}  // namespace

// A block starts with its first stack parameter as the current stack or, if it has none, with the one current now.
void ProcedureWriter::declare_blocks(const Term& let) {
    for (const Variable* label : let.variables) {
        const std::vector<Variable*>& parameters = label->object->parameters;
        const VariableSet& live = liveness_.live_before(label->object->body);
        const auto is_live_stack = [&](const Variable* each) { return each->is_stack && contains(live, each); };
        const auto stack = std::find_if(parameters.begin(), parameters.end(), is_live_stack);
        const bool needs_current = contains(liveness_.needed_by(label), current_stack_.variable());
        Block& block = blocks_[label] = {out_.new_label(), needs_current ? current_stack_ : Atom(), std::nullopt};
        if (stack == parameters.end()) continue;
        if (needs_current) save_current_stack();
        block.current_stack = *stack;
    }
}

void ProcedureWriter::write_blocks(const Term& let) {
    const auto is_due = [&](const Variable* label) {
        const Block& block = blocks_.at(label);
        return block.occupants && !out_.is_placed(block.label);
    };
    for (;;) {
        const auto due = std::find_if(let.variables.begin(), let.variables.end(), is_due);
        if (due == let.variables.end()) return;
        const Block& block = blocks_.at(*due);
        out_.place(block.label);
        restore({block.occupants.value_or(RegisterFile::Occupants()), block.current_stack, block.line});
        keep_only(liveness_.live_before((*due)->object->body));
        write_term((*due)->object->body);
    }
}

void ProcedureWriter::write_jump(const Operation& jump) {
    const Variable* label = jump.operands.front().variable();
    const std::vector<Variable*>& parameters = label->object->parameters;
    const VariableSet& live = liveness_.live_before(label->object->body);
    Block& block = blocks_.at(label);

    Atom wanted_stack = block.current_stack;
    std::vector<std::pair<Variable*, Value>> passed;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (block.current_stack == Atom(parameters[i])) {
            wanted_stack = jump.operands[i + 1];
        } else if (contains(live, parameters[i])) {
            passed.emplace_back(parameters[i], value(jump.operands[i + 1]));
        }
    }
    if (wanted_stack != block.current_stack) {
        const std::optional<Site> site = first_site(*label->object->body);
        site ? switch_to(wanted_stack, *site) : switch_to(wanted_stack);
    } else if (!wanted_stack.is_void()) {
        switch_to(wanted_stack);
        if (!block.occupants && tables_.top_of(wanted_stack) != nullptr) block.line = line_;
        move_to_line(block.line);
    }
    // A stack that was saved on the way here may be in another register than on the other ways.
    for (Variable* needed : liveness_.needed_by(label)) {
        if (needed->is_stack && block.current_stack != Atom(needed)) passed.emplace_back(needed, value(needed));
    }

    if (block.occupants) {
        registers_.restore(*block.occupants);
    } else {
        registers_.keep_only(liveness_.needed_by(label));
        registers_.release(block.current_stack.variable());
        for (const auto& [target, source] : passed) {
            if (source.is_register() && registers_.is_free(source.index())) registers_.put(target, source.index());
        }
        for (const auto& [target, source] : passed) {
            if (!registers_.holds(target)) registers_.assign(target);
        }
        block.occupants = registers_.occupants();
    }
    std::vector<std::pair<std::uint32_t, Value>> moves;
    moves.reserve(passed.size());
    for (const auto& [target, source] : passed) moves.emplace_back(target->slot, source);
    write_moves(std::move(moves));
    if (out_.is_placed(block.label)) return out_.write(Opcode::Loop, frame(), block.label);
    out_.jump(block.label);
}

// As if all at once.
void ProcedureWriter::write_moves(std::vector<std::pair<std::uint32_t, Value>> moves) {
    const auto reads = [](Value source, std::uint32_t index) {
        return source.is_register() && source.index() == index;
    };
    const auto is_safe = [&](const auto& move) {
        return std::none_of(moves.begin(), moves.end(),
                            [&](const auto& other) { return reads(other.second, move.first); });
    };
    std::erase_if(moves, [&](const auto& move) { return reads(move.second, move.first); });
    while (!moves.empty()) {
        if (const auto safe = std::find_if(moves.begin(), moves.end(), is_safe); safe != moves.end()) {
            out_.write(Opcode::Move, safe->first, safe->second);
            moves.erase(safe);
            continue;
        }
        Value& in_cycle = moves.front().second;
        const std::uint32_t spare = registers_.spare();
        out_.write(Opcode::Move, spare, in_cycle);
        in_cycle = Value(in_cycle.kind(), spare);
    }
}

// Writes a comparison that is only switched on, with the switch.
bool ProcedureWriter::write_comparison(const Term& step) {
    const Term& branch = *step.next;
    if (step.operation.kind != Operation::Kind::Primitive || !is_comparison(step.operation.primitive) ||
        branch.subject != Atom(step.variables.front()) || branch.alternatives.size() != 2) {
        return false;
    }
    const auto uses_result = [&](const Alternative& each) {
        return contains(liveness_.live_before(each.body), step.variables.front());
    };
    const Alternative& if_true = alternative_for(branch, 1);
    if (std::any_of(branch.alternatives.begin(), branch.alternatives.end(), uses_result) ||
        &if_true == &alternative_for(branch, 0)) {
        return false;
    }
    const Label otherwise = out_.new_label();
    out_.write(Opcode::JumpUnless, static_cast<std::uint32_t>(step.operation.primitive),
               values(step.operation.operands), otherwise);
    write_two_ways(branch, if_true, otherwise);
    return true;
}

void ProcedureWriter::write_two_ways(const Term& branch, const Alternative& first, Label otherwise) {
    const State before = state();
    write_alternative(first, 0);
    out_.place(otherwise);
    restore(before);
    write_alternative(&first == &branch.alternatives.front() ? branch.alternatives.back() : branch.alternatives.front(),
                      0);
}

void ProcedureWriter::write_switch(const Term& step) {
    const std::vector<Alternative>& alternatives = step.alternatives;
    if (alternatives.empty()) return out_.write(Opcode::Unreachable);
    const Alternative& first = alternatives.front();
    if (alternatives.size() == 2 && first.kind == Alternative::Kind::Number) {
        const Label otherwise = out_.new_label();
        const Values operands{value(step.subject), value(Number{first.number})};
        out_.write(Opcode::JumpUnless, static_cast<std::uint32_t>(bytecode::Primitive::IntEqual), operands, otherwise);
        return write_two_ways(step, first, otherwise);
    }
    const std::uint32_t subject = in_register(step.subject);
    if (alternatives.size() == 1) return write_alternative(first, subject);

    std::vector<Label> labels(alternatives.size());
    std::generate(labels.begin(), labels.end(), [&] { return out_.new_label(); });
    if (first.constructor != nullptr) {
        std::vector<Label> by_tag(first.constructor->family_size, labels.back());
        for (std::size_t i = alternatives.size(); i-- > 0;) {
            if (alternatives[i].constructor != nullptr) by_tag[alternatives[i].constructor->tag] = labels[i];
        }
        out_.write(Opcode::SwitchTag, subject, by_tag);
    } else {
        std::map<std::int64_t, Label> sorted;
        for (std::size_t i = 0; i + 1 < alternatives.size(); ++i) sorted.emplace(alternatives[i].number, labels[i]);
        Values keys;
        std::vector<Label> targets;
        for (const auto& [key, label] : sorted) {
            keys.push_back(value(Number{static_cast<std::uint64_t>(key)}));
            targets.push_back(label);
        }
        out_.write(Opcode::SwitchWord, subject, keys, targets, labels.back());
    }
    const State before = state();
    for (std::size_t i = 0; i < alternatives.size(); ++i) {
        out_.place(labels[i]);
        restore(before);
        write_alternative(alternatives[i], subject);
    }
}

void ProcedureWriter::write_alternative(const Alternative& alternative, std::uint32_t subject) {
    const VariableSet& live = liveness_.live_before(alternative.body);
    keep_only(live);
    Registers words;
    Registers targets;
    for (std::size_t i = 0; i < alternative.fields.size(); ++i) {
        if (!contains(live, alternative.fields[i])) continue;
        words.push_back(payload_index(*alternative.constructor, i));
        targets.push_back(registers_.assign(alternative.fields[i]));
    }
    if (!targets.empty()) {
        out_.write(Opcode::Unpack, subject, tables_.description_of(*alternative.constructor), words, targets);
    }
    write_term(alternative.body);
}

}  // namespace mc::compiler::emit
