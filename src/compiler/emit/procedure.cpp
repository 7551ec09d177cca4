#include "compiler/emit/procedure.hpp"

#include "compiler/anf/walk.hpp"
#include "compiler/support/diagnostics.hpp"

namespace mc::compiler::emit {

using namespace anf;
using bytecode::Opcode;
using bytecode::Value;

namespace {

// One heap check serves the allocations that follow it, up to about this many words.
constexpr std::uint32_t kBatchWords = 128;

bool is_among(const std::vector<Variable*>& variables, Atom atom) {
    return std::find(variables.begin(), variables.end(), atom.variable()) != variables.end();
}

bool never_returns(const Operation& operation) {
    return operation.kind == Operation::Kind::Primitive && info(operation.primitive).purity == bytecode::Purity::Raises;
}

}  // namespace

bytecode::Procedure ProcedureWriter::write() {
    const Object& object = *code_.object;
    bytecode::Procedure procedure;
    procedure.name = code_.within->source_name().qualified();
    if (code_.self != nullptr && !code_.self->name.empty()) procedure.name += "." + code_.self->name.str();
    procedure.span = object.span.str();
    procedure.arity = static_cast<std::uint32_t>(object.parameters.size());
    procedure.partial_stack = object.has_cost_centre ? bytecode::PartialStack::Caller : bytecode::PartialStack::Birth;

    Variable* closure = code_.self != nullptr ? code_.self : temporary(Representation::Lifted);
    procedure.entry_frame = take_parameters(closure);
    write_term(open_closure(closure));
    procedure.register_count = std::max(registers_.count(), procedure.arity + 1);
    procedure.code = out_.finish();
    return procedure;
}

std::uint32_t ProcedureWriter::take_parameters(Variable* closure) {
    const Object& object = *code_.object;
    std::uint32_t index = 0;
    for (Variable* parameter : object.parameters) registers_.put(parameter, index++);
    if (code_.needs_closure) registers_.put(closure, index);
    current_stack_ = object.kind == Object::Kind::Function ? object.caller_stack : object.birth;
    if (object.kind == Object::Kind::Thunk) line_ = tables_.line_index(object.birth, object.site);
    return frame(object.span);
}

// Loads what the closure holds, and gives the first step that is still to be written.
const Term* ProcedureWriter::open_closure(Variable* closure) {
    const Object& object = *code_.object;
    const Term* first = object.body;
    const VariableSet& live = liveness_.live_before(first);
    const bool is_function = object.kind == Object::Kind::Function;
    const auto closure_register = static_cast<std::uint32_t>(object.parameters.size());
    for (const Variable* parameter : object.parameters) {
        if (!contains(live, parameter)) registers_.release(parameter);
    }
    if (!contains(live, current_stack_.variable()) && current_stack_.variable() != nullptr) current_stack_ = Atom();

    const bool uses_birth = is_function && contains(live, object.birth.variable());
    const bool only_adopts_birth =
        uses_birth && first->kind == Term::Kind::Bind && first->operation.kind == Operation::Kind::Adopt &&
        first->operation.operands.front() == object.birth && first->operation.stack == current_stack_ &&
        is_among(liveness_.dying_at(first), object.birth);
    if (only_adopts_birth) {
        if (!is_among(liveness_.dying_at(first), current_stack_)) save_current_stack();
        out_.write(Opcode::AdoptBirth, closure_register);
        current_stack_ = first->variables.front();
        tables_.set_top(first->variables.front(), tables_.top_of(object.birth));
        line_ = tables_.line_index(object.birth, object.site);
        first = first->next;
    } else if (uses_birth) {
        const std::uint32_t birth = registers_.assign(object.birth.variable());
        out_.write(Opcode::GetBirth, birth, closure_register);
        return_to_first_line(birth, tables_.line_index(object.birth, object.site));
    }

    if (!contains(live, closure)) registers_.release(closure);
    Registers words;
    Registers targets;
    for (Variable* capture : code_.captures) {
        words.push_back(static_cast<std::uint32_t>(words.size()) + (is_function ? 0 : 1));
        targets.push_back(registers_.assign(capture));
    }
    if (!targets.empty()) out_.write(Opcode::Unpack, closure_register, code_.description, words, targets);
    return first;
}

void ProcedureWriter::write_term(const Term* step) {
    std::vector<const Term*> block_lets;
    while (step != nullptr) {
        if (step->binds_blocks()) {
            declare_blocks(*step);
            block_lets.push_back(std::exchange(step, step->next));
        } else if (step->kind == Term::Kind::Let) {
            step = write_allocations(step);
        } else if (step->kind == Term::Kind::Tail || never_returns(step->operation)) {
            write_tail(std::exchange(step, nullptr)->operation);
        } else if (step->kind == Term::Kind::Switch) {
            write_switch(*std::exchange(step, nullptr));
        } else if (step->kind == Term::Kind::Unreachable) {
            out_.write(Opcode::Unreachable);
            step = nullptr;
        } else if (write_comparison(*step)) {
            step = nullptr;
        } else {
            write_binding(*std::exchange(step, step->next));
        }
    }
    for (auto let = block_lets.rbegin(); let != block_lets.rend(); ++let) write_blocks(**let);
}

// Allocation

std::uint32_t ProcedureWriter::description_of(Variable* variable) {
    const Object& object = *variable->object;
    if (object.kind == Object::Kind::Construct) return tables_.description_of(*object.constructor);
    return tables_.code_of(object, variable, *code_.within).description;
}

std::vector<Atom> ProcedureWriter::payload_for(Variable* variable) {
    if (variable->object->kind == Object::Kind::Construct) return payload_of(*variable->object);
    return atoms_of(tables_.code_of(*variable->object, variable, *code_.within).captures);
}

std::uint32_t ProcedureWriter::words_for(const Term& let) {
    std::uint32_t words = 0;
    for (Variable* variable : let.variables) {
        const std::uint32_t description = description_of(variable);
        words += tables_.image.descriptions[description].size_words();
    }
    return words;
}

const Term* ProcedureWriter::write_allocations(const Term* first) {
    Atom birth = first->variables.front()->object->birth;
    std::uint32_t words = words_for(*first);
    const Term* end = first->next;
    for (; end->kind == Term::Kind::Let && !end->binds_blocks(); end = end->next) {
        const Atom next_birth = end->variables.front()->object->birth;
        const bool agrees = next_birth == birth || next_birth.is_void() || birth.is_void();
        if (!agrees || words + words_for(*end) > kBatchWords) break;
        if (birth.is_void()) birth = next_birth;
        words += words_for(*end);
    }
    const Object& leader = *first->variables.front()->object;
    leader.birth.is_void() ? switch_to(birth) : switch_to(birth, leader.site);
    out_.write(Opcode::Reserve, frame(), words);
    for (; first != end; first = first->next) allocate(*first);
    return end;
}

void ProcedureWriter::allocate(const Term& let) {
    const std::vector<Variable*>& dying = liveness_.dying_at(&let);
    std::uint32_t offset = 0;
    for (Variable* member : let.variables) {
        if (!let.is_recursive) break;
        const std::uint32_t description = description_of(member);
        const bool is_wanted_early = let.variables.size() > 1 || member->object->kind == Object::Kind::Construct;
        if (is_wanted_early) out_.write(Opcode::Foresee, registers_.assign(member), description, offset);
        offset += tables_.image.descriptions[description].size_words();
    }
    for (Variable* member : let.variables) {
        switch_to(member->object->birth, member->object->site);
        const Values payload = values(payload_for(member));
        if (!let.is_recursive) release(dying);
        const std::uint32_t target = registers_.holds(member) ? member->slot : registers_.assign(member);
        out_.write(Opcode::Allocate, target, description_of(member), payload);
    }
    release(dying);
}

// Operations

// For a call with exactly the arguments of a known function, puts the operands in Call's order and gives the procedure.
std::optional<std::uint32_t> ProcedureWriter::as_known_call(std::vector<Atom>& operands) {
    const Atom head = operands.front();
    Definition* global = head.global();
    Variable* local = head.variable();
    const Object* callee = global != nullptr ? &tables_.object_of(*global) : local != nullptr ? local->object : nullptr;
    if (callee == nullptr || callee->kind != Object::Kind::Function ||
        callee->parameters.size() + 1 != operands.size()) {
        return std::nullopt;
    }
    const Code& code = tables_.code_of(*callee, local, global != nullptr ? *global : *code_.within);
    operands.erase(operands.begin());
    if (code.needs_closure) operands.push_back(head);
    return code.procedure;
}

ProcedureWriter::Registers ProcedureWriter::assign_results(const Term& step) {
    Registers results;
    for (Variable* result : step.variables) {
        if (result->representation != Representation::Void) results.push_back(registers_.assign(result));
    }
    return results;
}

void ProcedureWriter::write_binding(const Term& step) {
    const Operation& operation = step.operation;
    if (operation.kind == Operation::Kind::Push || operation.kind == Operation::Kind::Adopt)
        return write_stack_binding(step);
    const std::vector<Variable*>& dying = liveness_.dying_at(&step);
    std::vector<Atom> operands = operation.operands;
    const auto callee = operation.kind == Operation::Kind::Apply ? as_known_call(operands) : std::nullopt;
    Values inputs = operation.kind == Operation::Kind::Primitive ? non_void_values(operands) : values(operands);
    switch_for(operation);

    if (operation.kind == Operation::Kind::Return) {
        for (std::size_t i = 0; i < std::min(inputs.size(), step.variables.size()); ++i) {
            Variable* result = step.variables[i];
            if (result->representation != Representation::Void)
                out_.write(Opcode::Move, registers_.assign(result), inputs[i]);
        }
        return release(dying);
    }
    release(dying);
    const bool may_collect = operation.kind != Operation::Kind::Primitive || info(operation.primitive).may_collect;
    const std::uint32_t survivors = may_collect ? frame(operation.place.span) : bytecode::kNone;
    const auto primitive = static_cast<std::uint32_t>(operation.primitive);
    if (operation.kind == Operation::Kind::Evaluate) {
        const Value input = inputs.front();
        const bool in_place = input.is_register() && registers_.is_free(input.index()) && step.variables.size() == 1;
        Registers results =
            in_place ? Registers{registers_.put(step.variables.front(), input.index())} : assign_results(step);
        out_.write(Opcode::Evaluate, survivors, results.empty() ? registers_.spare() : results.front(), input);
    } else if (callee) {
        out_.write(Opcode::Call, survivors, assign_results(step), *callee, inputs);
    } else if (operation.kind == Operation::Kind::Apply) {
        out_.write(Opcode::Apply, survivors, assign_results(step), inputs.front(),
                   Values(inputs.begin() + 1, inputs.end()));
    } else {
        Registers results = assign_results(step);
        // A primitive that never returns may stand where any results are wanted.
        const std::size_t count = info(operation.primitive).results.size();
        while (results.size() < count) results.push_back(registers_.spare());
        results.resize(count);
        if (may_collect) {
            out_.write(Opcode::Invoke, survivors, results, primitive, inputs);
        } else {
            out_.write(Opcode::Compute, results, primitive, inputs);
        }
    }
    release(dying);
}

void ProcedureWriter::write_stack_binding(const Term& step) {
    const Operation& operation = step.operation;
    const std::vector<Variable*>& dying = liveness_.dying_at(&step);
    const bool adopts = operation.kind == Operation::Kind::Adopt && operation.operands.front().variable() != nullptr;
    const std::uint32_t birth = adopts ? in_register(operation.operands.front()) : 0;
    const CostCentre* top = adopts ? tables_.top_of(operation.operands.front()) : operation.centre;
    top != nullptr ? switch_to(operation.stack) : switch_to(operation.stack, operation.place.site);
    if (!is_among(dying, operation.stack)) save_current_stack();
    if (adopts) {
        out_.write(Opcode::AdoptStack, birth);
    } else if (operation.kind == Operation::Kind::Push) {
        out_.write(operation.counts_entry ? Opcode::Push : Opcode::PushSilently,
                   tables_.cost_centre(*operation.centre));
    }
    current_stack_ = step.variables.front();
    tables_.set_top(step.variables.front(), top);
    line_ = 0;
    release(dying);
}

// A tail call that fails or waits, and that no loop goes through, leaves a frame so that a backtrace has its line.
bool ProcedureWriter::keeps_frame(const Operation& operation) {
    using enum bytecode::Primitive;
    if (operation.place.span.empty()) return false;
    if (operation.kind == Operation::Kind::Primitive) {
        constexpr std::array kStoppers{Raise, RaiseInOrder, MVarTake, MVarRead, MVarPut, KillThread, Delay, Atomically};
        return std::ranges::find(kStoppers, operation.primitive) != kStoppers.end();
    }
    if (operation.kind != Operation::Kind::Apply && operation.kind != Operation::Kind::Evaluate) return false;
    Definition* const callee = operation.operands.front().global();
    if (callee == nullptr) return false;
    const Object& object = tables_.object_of(*callee);
    return object.diverges && !callee->is_recursive && operation.operands.size() > object.parameters.size();
}

void ProcedureWriter::write_tail(const Operation& operation) {
    if (operation.kind == Operation::Kind::Jump) return write_jump(operation);
    std::vector<Atom> operands = operation.operands;
    const bool applies = operation.kind == Operation::Kind::Apply;
    const auto callee = applies ? as_known_call(operands) : std::nullopt;
    const bool keeps_tokens = applies || operation.kind == Operation::Kind::Evaluate;
    const Values inputs = keeps_tokens ? values(operands) : non_void_values(operands);
    // Nothing follows, so the old stack need not be saved.
    if (current_stack_ != operation.stack) current_stack_ = Atom();
    switch_for(operation);
    if (operation.kind == Operation::Kind::Return) return out_.write(Opcode::Return, inputs);
    const bool is_primitive = operation.kind == Operation::Kind::Primitive;
    if (!is_primitive && keeps_frame(operation)) {
        registers_.keep_only({});
        const std::uint32_t place = frame(operation.place.span);
        if (!applies) {
            out_.write(Opcode::Evaluate, place, registers_.spare(), inputs.front());
        } else if (callee) {
            out_.write(Opcode::Call, place, Registers(), *callee, inputs);
        } else {
            out_.write(Opcode::Apply, place, Registers(), inputs.front(), Values(inputs.begin() + 1, inputs.end()));
        }
        return out_.write(Opcode::Unreachable);
    }
    if (operation.kind == Operation::Kind::Evaluate) return out_.write(Opcode::TailEvaluate, inputs.front());
    if (callee) return out_.write(Opcode::TailCall, *callee, inputs);
    if (applies) return out_.write(Opcode::TailApply, inputs.front(), Values(inputs.begin() + 1, inputs.end()));
    if (!is_primitive) broken_invariant("a function returns a cost-centre stack");
    const auto primitive = static_cast<std::uint32_t>(operation.primitive);
    const bool may_collect = info(operation.primitive).may_collect;
    if (may_collect && !keeps_frame(operation)) return out_.write(Opcode::TailInvoke, primitive, inputs);
    registers_.keep_only({});
    const std::uint32_t place = may_collect ? frame(operation.place.span) : bytecode::kNone;
    Registers results;
    Values returned;
    for (const char letter : info(operation.primitive).results) {
        Variable* result = temporary(letter == 'p' ? Representation::Lifted : Representation::Word);
        results.push_back(registers_.assign(result));
        returned.push_back(value(result));
    }
    if (may_collect) {
        out_.write(Opcode::Invoke, place, results, primitive, inputs);
    } else {
        out_.write(Opcode::Compute, results, primitive, inputs);
    }
    out_.write(Opcode::Return, returned);
}

// Operands and stacks

Value ProcedureWriter::value(Atom atom) {
    if (atom.as<RootStack>() != nullptr) {
        switch_to(atom);
        Variable* saved = temporary(Representation::Word);
        out_.write(Opcode::GetStack, registers_.assign(saved));
        atom = saved;
    }
    const Variable* variable = atom.variable();
    if (variable == nullptr) return tables_.constant(atom);
    if (atom == current_stack_) save_current_stack();
    if (!registers_.holds(variable))
        broken_invariant("a variable has no register, in " + code_.within->name.qualified());
    return {is_pointer(variable->representation) ? Value::Kind::Pointer : Value::Kind::Word, variable->slot};
}

ProcedureWriter::Values ProcedureWriter::values(std::span<const Atom> atoms) {
    Values result;
    result.reserve(atoms.size());
    for (const Atom atom : atoms) result.push_back(value(atom));
    return result;
}

ProcedureWriter::Values ProcedureWriter::non_void_values(std::span<const Atom> atoms) {
    Values result = values(atoms);
    std::erase_if(result, [](Value each) { return each.kind() == Value::Kind::Void; });
    return result;
}

std::uint32_t ProcedureWriter::in_register(Atom atom) {
    const Value given = value(atom);
    if (given.is_register()) return given.index();
    const std::uint32_t target = registers_.spare();
    out_.write(Opcode::Move, target, given);
    return target;
}

Variable* ProcedureWriter::temporary(Representation representation) {
    return Builder(temporaries_).variable(representation);
}

void ProcedureWriter::switch_to(Atom stack) {
    if (stack.is_void() || stack == current_stack_) return;
    save_current_stack();
    if (const auto* root = stack.as<RootStack>()) {
        out_.write(Opcode::SetRootStack, tables_.caf_cost_centre(root->module));
    } else {
        out_.write(Opcode::SetStack, in_register(stack));
    }
    current_stack_ = stack;
    line_ = 0;
}

void ProcedureWriter::switch_to(Atom stack, const Site& site) {
    if (stack.is_void()) return;
    switch_to(stack);
    move_to_line(tables_.line_index(stack, site));
}

// The line does not matter to a function that has a cost centre of its own.
void ProcedureWriter::switch_for(const Operation& operation) {
    const Object* callee = nullptr;
    if (operation.kind == Operation::Kind::Apply) {
        const Atom head = operation.operands.front();
        if (head.global() != nullptr) callee = &tables_.object_of(*head.global());
        if (head.variable() != nullptr) callee = head.variable()->object;
    }
    if (callee != nullptr && callee->has_cost_centre && callee->parameters.size() < operation.operands.size())
        return switch_to(operation.stack);
    switch_to(operation.stack, operation.place.site);
}

void ProcedureWriter::move_to_line(std::int32_t line) {
    if (line != line_) out_.write(Opcode::ShiftLine, static_cast<std::uint32_t>(line - line_));
    line_ = line;
}

void ProcedureWriter::save_current_stack() {
    Variable* current = current_stack_.variable();
    if (current == nullptr || registers_.holds(current)) return;
    const std::uint32_t saved = registers_.assign(current);
    out_.write(Opcode::GetStack, saved);
    return_to_first_line(saved, line_);
}

void ProcedureWriter::return_to_first_line(std::uint32_t saved_stack, std::int32_t line) {
    if (line == 0) return;
    const Value distance = tables_.constant(Number{static_cast<std::uint64_t>(-std::int64_t{line})});
    out_.write(Opcode::Compute, Registers{saved_stack}, static_cast<std::uint32_t>(bytecode::Primitive::IntAdd),
               Values{Value(Value::Kind::Word, saved_stack), distance});
}

void ProcedureWriter::release(std::span<Variable* const> variables) {
    for (Variable* variable : variables) {
        registers_.release(variable);
        if (current_stack_ == Atom(variable)) current_stack_ = Atom();
    }
}

void ProcedureWriter::keep_only(const VariableSet& live) {
    registers_.keep_only(live);
    if (current_stack_.variable() != nullptr && !contains(live, current_stack_.variable())) current_stack_ = Atom();
}

std::uint32_t ProcedureWriter::frame(Symbol span) {
    bytecode::Frame survivors = registers_.frame();
    survivors.span = span.str();
    return tables_.add_frame(std::move(survivors));
}

void ProcedureWriter::restore(const State& saved) {
    registers_.restore(saved.occupants);
    current_stack_ = saved.current_stack;
    line_ = saved.line;
}

}  // namespace mc::compiler::emit
