// The simplifier's knowledge of variables, and its handling of bindings and results.
#include <unordered_set>

#include "compiler/anf/occurrences.hpp"
#include "compiler/anf/walk.hpp"
#include "compiler/optimise/fold.hpp"
#include "compiler/optimise/inlining.hpp"
#include "compiler/optimise/simplifier.hpp"

namespace mc::compiler::optimise {

using namespace anf;

namespace {

constexpr std::uint32_t kMaxSpeculatedSteps = 12;
constexpr std::uint32_t kMaxSpeculatedObjects = 4;

bool is_scalar(const Variable& variable) {
    const Symbol type = variable.type;
    return variable.representation != Representation::Lifted || type == "Int" || type == "Word" || type == "Double" ||
           type == "Float" || type == "Char" || type == "Bool";
}

// It builds a dictionary or takes a method from one, so it is likely to turn out a constant.
bool is_dictionary_work(const Object& thunk, Program& program) {
    const Term* step = thunk.body;
    while (step->kind == Term::Kind::Let) step = step->next;
    const Operation& call = step->operation;
    if (step->kind != Term::Kind::Tail || call.kind != Operation::Kind::Apply) return false;
    Definition* callee = call.operands.front().global();
    if (callee == nullptr) return false;
    const core::Role role = program.require(*callee).role;
    return role == core::Role::Instance || (role == core::Role::Selector && call.operands.size() == 2);
}

// A named constant is a thunk only because its cost centre counts an entry. Its body may be half rewritten.
const Object* constant_of(const Object& thunk) {
    if (thunk.kind != Object::Kind::Thunk || thunk.inlining == Inlining::Never) return nullptr;
    const Term* step = thunk.body;
    while (step != nullptr && step->kind == Term::Kind::Bind && step->operation.kind == Operation::Kind::Push) {
        step = step->next;
    }
    return step != nullptr ? yielded_by(*step).value_or(Atom()).constant() : nullptr;
}

bool agree(const std::vector<Atom>& results, const std::vector<Variable*>& variables) {
    return std::equal(results.begin(), results.end(), variables.begin(), variables.end(), fits);
}

}  // namespace

bool simplify(Definition& definition, Object& object, Optimiser& optimiser, Sweep sweep) {
    return Simplifier(definition, optimiser, sweep).run(object);
}

bool Simplifier::run(Object& object) {
    inlining_budget_ = inlining_budget(size_of(definition_.source->body));
    const bool is_settled = definition_.state == Definition::State::Done;
    scope(object.body, [&, body = object.body] { term(body, tail_); });
    if (!is_settled) merge_lambdas(object);
    for (Term* step : visited_) *step = {};
    optimiser_.spare_steps().insert(optimiser_.spare_steps().end(), visited_.rbegin(), visited_.rend());
    return changes_ * kStepsPerChange > visited_.size();
}

// Knowledge

Simplifier::Knowledge& Simplifier::about(Variable* variable) {
    if (variable->slot >= knowledge_.size() || knowledge_[variable->slot].variable != variable) {
        variable->slot = static_cast<std::uint32_t>(knowledge_.size());
        knowledge_.emplace_back().variable = variable;
    }
    return knowledge_[variable->slot];
}

Simplifier::Knowledge& Simplifier::assume(Variable* variable) {
    Knowledge& known = about(variable);
    assumptions_.emplace_back(&known, known);
    return known;
}

Atom Simplifier::resolve(Atom atom) {
    while (Variable* variable = atom.variable()) {
        const std::optional<Atom>& replacement = about(variable).replacement;
        if (!replacement) return atom;
        atom = *replacement;
    }
    Definition* global = atom.global();
    return global != nullptr ? &optimiser_.resolve(*global) : atom;
}

bool Simplifier::is_deferred(Atom atom) { return atom.variable() != nullptr && about(atom.variable()).is_deferred; }

Atom Simplifier::value(Atom atom) {
    atom = resolve(atom);
    if (!is_deferred(atom)) return atom;
    about(atom.variable()).is_deferred = false;
    allocate(atom.variable());
    return resolve(atom);
}

Simplifier::Atoms Simplifier::values(Atoms atoms) {
    for (auto atom = atoms.rbegin(); atom != atoms.rend(); ++atom) *atom = value(*atom);
    return atoms;
}

// A top-level function is not optimised just to answer this.
const Object* Simplifier::object_of(Atom atom) {
    if (const Variable* variable = atom.variable()) return variable->object;
    Definition* global = atom.global();
    if (global == nullptr) return atom.constant();
    return optimiser_.program().require(*global).object != nullptr ? global->object : global->source;
}

bool Simplifier::is_evaluated(Atom atom) {
    if (const Object* object = object_of(atom)) return object->is_value();
    return representation_of(atom) != Representation::Lifted || atom.variable()->is_evaluated;
}

std::optional<Simplifier::Constructed> Simplifier::constructed(Atom atom) {
    if (const Object* object = object_of(atom); object != nullptr && object->kind == Object::Kind::Construct) {
        return Constructed{object->constructor, object->fields};
    }
    const Alternative* match = atom.variable() != nullptr ? about(atom.variable()).match : nullptr;
    if (match == nullptr) return std::nullopt;
    return Constructed{match->constructor, atoms_of(match->fields)};
}

void Simplifier::alias(Variable* variable, Atom atom) {
    atom = resolve(atom);
    const Occurrence& use = variable->occurrence;
    if (is_deferred(atom) && use.count != 0 && !may_defer(*atom.variable()->object, use)) atom = value(atom);
    about(variable).replacement = atom;
}

// Bindings

void Simplifier::term(Term* step, const Continuation& then) {
    visited_.push_back(step);
    switch (step->kind) {
    case Term::Kind::Let: return step->binds_blocks() ? blocks(*step, then) : let(*step, then);
    case Term::Kind::Bind: return binding(*step, then);
    case Term::Kind::Tail: return operation(std::move(step->operation), then);
    case Term::Kind::Switch: return branch(*step, then);
    case Term::Kind::Unreachable: return out_.unreachable();
    }
}

void Simplifier::let(Term& step, const Continuation& then) {
    Variable* variable = step.variables.front();
    Object& object = *variable->object;
    const Occurrence& use = variable->occurrence;
    const bool is_demanded = std::exchange(object.is_demanded, false);
    const bool is_thunk = object.kind == Object::Kind::Thunk;
    if (step.is_recursive) {
        recursive_let(step);
    } else if (is_thunk && is_dictionary_work(object, optimiser_.program()) && !is_demanded) {
        allocate(variable);
    } else if (may_defer(object, use) && (!is_demanded || (use.is_inspected && !use.is_suspended))) {
        about(variable).is_deferred = true;
    } else if (is_demanded) {
        ++changes_;
        variable->object = nullptr;
        variable->is_evaluated = true;
        return term(object.body, {.kind = Continuation::Kind::Bind, .outer = &then, .step = &step});
    } else {
        allocate(variable);
    }
    term(step.next, then);
}

void Simplifier::recursive_let(Term& step) {
    for (const Variable* member : step.variables) {
        member->object->fields = values(std::move(member->object->fields));
        member->object->birth = resolve(member->object->birth);
    }
    for (const bool wrappers : {true, false}) {
        for (Variable* member : step.variables) {
            if (member->object->body == nullptr || member->object->is_wrapper != wrappers) continue;
            closure(*member->object);
            if (!wrappers) continue;
            analyse_occurrences(*member->object, out_.arena());
            about(member).is_inlinable = true;
        }
    }
    out_.let(step.variables, true);
}

bool Simplifier::may_defer(const Object& object, const Occurrence& use) {
    if (use.count != 1 || object.inlining == Inlining::Never) return false;
    if (object.kind == Object::Kind::Function) return !use.is_repeatable || use.is_applied;
    // The collector can only evaluate a selector that exists.
    if (object.kind != Object::Kind::Thunk || use.is_repeatable || as_selection(object)) return false;
    // A user's thunk may be what retains a leak, so it stays where the census would find it. Actions may move.
    const bool lingers = use.is_suspended || use.is_past_effect;
    return !lingers || object.span.empty() || use.is_applied || captures_only_scalars(object);
}

bool Simplifier::captures_only_scalars(const Object& thunk) {
    constexpr std::uint32_t kMaxSize = 24;
    if (size_of(thunk.body, kMaxSize) > kMaxSize) return false;
    std::unordered_set<const Variable*> bound;
    bool only_scalars = true;
    for_each_step(thunk.body, [&](Term& step) {
        bound.insert(step.variables.begin(), step.variables.end());
        for (const Alternative& alternative : step.alternatives)
            bound.insert(alternative.fields.begin(), alternative.fields.end());
        for_each_atom(step, [&](Atom atom) {
            const Variable* variable = atom.variable();
            if (variable == nullptr || bound.contains(variable) || is_scalar(*variable)) return;
            only_scalars &= resolve(atom).variable() == nullptr;
        });
    });
    return only_scalars;
}

void Simplifier::allocate(Variable* variable) {
    Object& object = *variable->object;
    object.birth = resolve(object.birth);
    if (object.kind == Object::Kind::Construct) {
        object.fields = values(std::move(object.fields));
        if (std::none_of(object.fields.begin(), object.fields.end(),
                         [](Atom field) { return field.variable() != nullptr; })) {
            object.birth = Atom();
            about(variable).replacement = static_cast<const Object*>(&object);
            return;
        }
    } else {
        closure(object);
    }
    if (object.kind == Object::Kind::Function && size_of(object.body, kMaxInlinedSize) <= kMaxInlinedSize) {
        analyse_occurrences(object, out_.arena());
        about(variable).is_inlinable = true;
    } else if (object.kind == Object::Kind::Thunk) {
        about(variable).replacement = speculate(object);
        if (about(variable).replacement) return;
    }
    out_.let({variable});
}

void Simplifier::closure(Object& object) {
    scope(object.body, [&, body = object.body] { term(body, tail_); });
    merge_lambdas(object);
}

// `\a -> \b -> body` becomes `\a b -> body`. A partial application of it runs where the inner lambda did.
void Simplifier::merge_lambdas(Object& function) {
    const Term& first = *function.body;
    if (function.kind != Object::Kind::Function || function.has_cost_centre || function.is_wrapper ||
        function.raised != nullptr || first.kind != Term::Kind::Let || first.is_recursive ||
        yielded_by(*first.next) != Atom(first.variables.front())) {
        return;
    }
    const Object& inner = *first.variables.front()->object;
    const auto is_stack = [](const Variable* parameter) { return parameter->is_stack; };
    if (inner.kind != Object::Kind::Function || inner.has_cost_centre || inner.birth != Atom(function.caller_stack) ||
        std::any_of(function.parameters.begin(), function.parameters.end(), is_stack)) {
        return;
    }
    for_each_step(inner.body, [&](Term& step) {
        for_each_atom(step, [&](Atom& atom) {
            if (atom == Atom(inner.caller_stack)) atom = function.caller_stack;
        });
    });
    for (Variable* parameter : function.parameters) parameter->is_strict = false;
    function.parameters.insert(function.parameters.end(), inner.parameters.begin(), inner.parameters.end());
    function.body = inner.body;
    ++changes_;
}

// Runs a thunk's steps in its place, if they cost less than it does and cannot fail. Gives its result.
std::optional<Atom> Simplifier::speculate(Object& thunk) {
    if (thunk.inlining == Inlining::Never) return std::nullopt;
    Term** hole = &thunk.body;
    std::uint32_t objects = 0;
    for (std::uint32_t steps = 0; !yielded_by(**hole); ++steps) {
        Term& step = **hole;
        if (step.kind == Term::Kind::Switch && step.alternatives.size() == 1) {
            const Constructor* constructor = step.alternatives.front().constructor;
            if (constructor == nullptr || constructor->family_size != 1) return std::nullopt;
            hole = &step.alternatives.front().body;
        } else if (step.kind == Term::Kind::Let && !step.binds_blocks()) {
            objects += static_cast<std::uint32_t>(step.variables.size());
            hole = &step.next;
        } else if (step.kind == Term::Kind::Bind && is_total(step.operation)) {
            hole = &step.next;
        } else {
            return std::nullopt;
        }
        if (steps == kMaxSpeculatedSteps || objects > kMaxSpeculatedObjects) return std::nullopt;
    }
    const std::optional<Atom> result = yielded_by(**hole);
    if (hole != &thunk.body) {
        *out_.move_to(hole) = thunk.body;
        ++changes_;
    }
    return result;
}

// Operations

void Simplifier::binding(Term& step, const Continuation& then) {
    Term& next = *step.next;
    Operation& use = next.operation;
    const bool is_only_applied = step.variables.size() == 1 && step.variables.front()->occurrence.count == 1 &&
                                 use.kind == Operation::Kind::Apply &&
                                 use.operands.front() == Atom(step.variables.front());
    if (!is_only_applied) {
        return operation(std::move(step.operation), {.kind = Continuation::Kind::Bind, .outer = &then, .step = &step});
    }
    const Continuation rest{.kind = Continuation::Kind::Bind, .outer = &then, .step = &next};
    operation(std::move(step.operation), {.kind = Continuation::Kind::Apply,
                                          .outer = next.kind == Term::Kind::Tail ? &then : &rest,
                                          .arguments = Atoms(use.operands.begin() + 1, use.operands.end()),
                                          .stack = resolve(use.stack),
                                          .place = use.place});
}

void Simplifier::operation(Operation operation, const Continuation& then) {
    Atoms& operands = operation.operands;
    operation.stack = resolve(operation.stack);
    switch (operation.kind) {
    case Operation::Kind::Return: return deliver(std::move(operands), then);
    case Operation::Kind::Evaluate: return evaluate(operands.front(), operation.place, then);
    case Operation::Kind::Apply:
        return apply({operands.front(), Atoms(operands.begin() + 1, operands.end()), operation.stack, operation.place},
                     then);
    case Operation::Kind::Primitive: return primitive(std::move(operation), then);
    case Operation::Kind::Push: return write(std::move(operation), then);
    case Operation::Kind::Adopt: return deliver({adopt(resolve(operands.front()), operation.stack)}, then);
    case Operation::Kind::Jump:
        return jump(operands.front().variable(), Atoms(operands.begin() + 1, operands.end()), then);
    }
}

void Simplifier::evaluate(Atom atom, Place place, const Continuation& then) {
    atom = resolve(atom);
    if (is_evaluated(atom)) return deliver({atom}, then);
    if (is_deferred(atom)) {
        ++changes_;
        return term(atom.variable()->object->body, then);
    }
    if (then.kind == Continuation::Kind::Apply)
        return apply({atom, then.arguments, then.stack, then.place}, *then.outer);
    const Object* thunk = object_of(atom);
    if (const Object* constant = thunk != nullptr ? constant_of(*thunk) : nullptr;
        constant != nullptr && then.kind != Continuation::Kind::Tail) {
        out_.evaluate(atom);
        if (atom.variable() != nullptr) assume(atom.variable()).replacement = constant;
        return deliver({constant}, then);
    }
    Operation evaluation = evaluating(atom);
    evaluation.place = place;
    write(std::move(evaluation), thunk != nullptr && thunk->diverges ? tail_ : then);
}

void Simplifier::primitive(Operation operation, const Continuation& then) {
    Atoms& operands = operation.operands = values(std::move(operation.operands));
    std::optional<Atoms> results = fold(operation.primitive, operands);
    if (operation.primitive == bytecode::Primitive::ConstructorTag) {
        if (const auto known = constructed(operands.front())) results = Atoms{Number{known->constructor->tag}};
    } else if (operation.primitive == bytecode::Primitive::EvaluateInOrder && is_evaluated(operands.front())) {
        results = Atoms{Atom(), operands.front()};
    }
    if (results) return deliver(std::move(*results), then);
    const bool raises = info(operation.primitive).purity == bytecode::Purity::Raises;
    write(std::move(operation), raises ? tail_ : then);
}

Atom Simplifier::adopt(Atom birth, Atom caller) {
    const auto adoption = [&](Atom stack) -> const Operation* {
        const Term* step = stack.variable() != nullptr ? about(stack.variable()).definition : nullptr;
        return step != nullptr && step->operation.kind == Operation::Kind::Adopt ? &step->operation : nullptr;
    };
    if (birth.variable() == nullptr || birth == caller) return caller;
    const Operation* of_birth = adoption(birth);
    const bool is_pushed = about(birth.variable()).definition != nullptr && of_birth == nullptr;
    if (is_pushed || (of_birth != nullptr && of_birth->stack == caller)) return birth;
    for (const Operation* link = adoption(caller); link != nullptr; link = adoption(link->operands.front())) {
        if (link->operands.front() == birth) return caller;
    }
    Variable* adopted = out_.stack_variable();
    about(adopted).definition = out_.bind({adopted}, adopting(birth, caller));
    return adopted;
}

// Results that do not fit can only come from code that the types show to be dead.
void Simplifier::deliver(Atoms results, const Continuation& then) {
    switch (then.kind) {
    case Continuation::Kind::Tail: return out_.tail(returning(values(std::move(results))));
    case Continuation::Kind::Jump:
        if (!agree(results, then.label->object->parameters)) return out_.unreachable();
        return jump(then.label, std::move(results), tail_);
    case Continuation::Kind::Bind:
        if (!agree(results, then.step->variables)) return out_.unreachable();
        for (std::size_t i = 0; i < results.size(); ++i) alias(then.step->variables[i], results[i]);
        return term(then.step->next, *then.outer);
    case Continuation::Kind::Apply:
        if (results.size() != 1 || representation_of(results.front()) != Representation::Lifted)
            return out_.unreachable();
        return apply({results.front(), then.arguments, then.stack, then.place}, *then.outer);
    }
}

void Simplifier::write(Operation operation, const Continuation& then) {
    if (then.kind == Continuation::Kind::Tail) return out_.tail(std::move(operation));
    const std::vector<Variable*> results = then.kind == Continuation::Kind::Bind ? then.step->variables
                                           : then.kind == Continuation::Kind::Jump
                                               ? out_.variables_like(then.label->object->parameters)
                                               : std::vector{out_.evaluated_variable()};
    Term* step = out_.bind(results, std::move(operation));
    const Operation& written = step->operation;
    if (written.kind == Operation::Kind::Push) about(results.front()).definition = step;
    if (results.size() == 1 && results.front()->representation == Representation::Lifted) {
        results.front()->is_evaluated = true;
        Variable* forced = written.kind == Operation::Kind::Evaluate ? written.operands.front().variable() : nullptr;
        if (forced != nullptr) assume(forced).replacement = results.front();
    }
    if (then.kind == Continuation::Kind::Bind) {
        term(then.step->next, *then.outer);
    } else {
        deliver(atoms_of(results), then);
    }
    const Term& next = *step->next;
    if (next.kind == Term::Kind::Tail && next.operation.kind == Operation::Kind::Return &&
        next.operation.operands == atoms_of(results)) {
        step->kind = Term::Kind::Tail;
        step->variables.clear();
        step->next = nullptr;
    }
}

}  // namespace mc::compiler::optimise
