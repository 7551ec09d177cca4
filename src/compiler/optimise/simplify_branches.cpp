// The simplifier's handling of switches, blocks and jumps.
//
// Note [Case of case]
// Where branches meet and their result is at once branched on, each alternative of that second switch is made a block
// of its own. What remains is small, and is inlined at every jump that brings a known constructor.
#include "compiler/anf/walk.hpp"
#include "compiler/optimise/inlining.hpp"
#include "compiler/optimise/simplifier.hpp"

namespace mc::compiler::optimise {

using namespace anf;

namespace {

bool is_used(const Variable* variable) { return variable->occurrence.count > 0; }

bool only_jumps(const Term& term) {
    return term.operation.kind == Operation::Kind::Jump || term.kind == Term::Kind::Unreachable;
}

}  // namespace

// The same continuation, in a form that several branches may use.
const Simplifier::Continuation& Simplifier::shareable(const Continuation& then) {
    if (then.kind == Continuation::Kind::Tail || then.kind == Continuation::Kind::Jump) return then;
    Continuation shared = then;
    if (then.kind == Continuation::Kind::Apply) {
        shared.arguments = values(then.arguments);
        shared.outer = &shareable(*then.outer);
    } else {
        shared = {.kind = Continuation::Kind::Jump, .label = out_.block(then.step->variables)};
        shared.label->object->body = then.step->next;
        Variable* target = declare_block(shared.label);
        if (!split_block(shared.label, *then.outer)) define_block(shared.label, *then.outer);
        out_.let({target});
    }
    return shared_.emplace_back(std::move(shared));
}

void Simplifier::blocks(Term& step, const Continuation& then) {
    Variable* first = step.variables.front();
    if (!step.is_recursive && first->occurrence.count == 1 && !first->occurrence.is_repeatable) {
        about(first).is_deferred = true;
        return term(step.next, then);
    }
    const Continuation& shared = shareable(then);
    std::vector<Variable*> targets;
    for (Variable* label : step.variables) targets.push_back(declare_block(label));
    if (step.is_recursive) {
        std::stable_partition(step.variables.begin(), step.variables.end(),
                              [](const Variable* label) { return label->object->is_wrapper; });
        for (Variable* label : step.variables) {
            define_block(label, shared);
            about(about(label).target).is_inlinable = label->object->is_wrapper;
        }
    } else if (!split_block(first, shared)) {
        define_block(first, shared);
    }
    out_.let(std::move(targets), step.is_recursive);
    term(step.next, shared);
}

// The block in the output lacks the parameters that are not used.
Variable* Simplifier::declare_block(Variable* label) {
    std::vector<Variable*> parameters = label->object->parameters;
    std::erase_if(parameters, [](const Variable* parameter) { return !is_used(parameter); });
    Variable* target = about(label).target = out_.block(std::move(parameters));
    target->object->is_wrapper = label->object->is_wrapper;
    return target;
}

void Simplifier::define_block(Variable* label, const Continuation& then) {
    Variable* target = about(label).target;
    scope(target->object->body, [&] { term(label->object->body, then); });
    about(target).is_inlinable = true;
}

// See Note [Case of case]. Defines the block, unless it is not of that form.
bool Simplifier::split_block(Variable* label, const Continuation& then) {
    Variable* target = about(label).target;
    const std::vector<Variable*>& parameters = target->object->parameters;
    Term* const first = label->object->body;
    const bool evaluates = first->kind == Term::Kind::Bind && first->operation.kind == Operation::Kind::Evaluate;
    Term& branch = evaluates ? *first->next : *first;
    const Atom given = evaluates ? first->operation.operands.front() : branch.subject;
    const auto tested = std::find(parameters.begin(), parameters.end(), given.variable());
    if (sweep_ == Sweep::Tidying || branch.kind != Term::Kind::Switch || tested == parameters.end() ||
        (evaluates && branch.subject != Atom(first->variables.front()))) {
        return false;
    }
    std::vector<Variable*> passed;
    for (Variable* parameter : parameters) {
        if (parameter != *tested || parameter->occurrence.count > 1) passed.push_back(parameter);
    }
    if (evaluates && first->variables.front()->occurrence.count > 1) passed.push_back(first->variables.front());

    const Continuation& shared = shareable(then);
    for (Alternative& alternative : branch.alternatives) {
        // A deferred block is written in place of the jump to it, and may be of any size.
        const Operation& first_step = alternative.body->operation;
        const bool takes_block = first_step.kind == Operation::Kind::Jump && is_deferred(first_step.operands.front());
        if (only_jumps(*alternative.body) && !takes_block) continue;
        Variable* part = out_.block(out_.variables_like(passed));
        Atoms arguments = atoms_of(passed);
        for (Variable*& field : alternative.fields) {
            if (!is_used(field)) continue;
            part->object->parameters.push_back(field);
            field = out_.variable_like(*field);
            arguments.emplace_back(field);
        }
        scope(part->object->body, [&] {
            for (std::size_t i = 0; i < passed.size(); ++i) assume(passed[i]).replacement = part->object->parameters[i];
            term(alternative.body, shared);
        });
        about(part).is_inlinable = true;
        out_.let({part});
        Builder(out_.arena(), &alternative.body).tail(jumping(part, arguments));
    }
    about(target).tested = static_cast<std::size_t>(tested - parameters.begin());
    define_block(label, shared);
    return true;
}

void Simplifier::jump(Variable* label, Atoms arguments, const Continuation& then) {
    if (about(label).is_deferred) {
        for (std::size_t i = arguments.size(); i-- > 0;) alias(label->object->parameters[i], arguments[i]);
        return term(label->object->body, then);
    }
    if (Variable* target = about(label).target) {
        const std::vector<Variable*>& kept = target->object->parameters;
        std::size_t count = 0;
        for (std::size_t i = 0; i < arguments.size() && count < kept.size(); ++i) {
            if (label->object->parameters[i] == kept[count]) arguments[count++] = arguments[i];
        }
        arguments.resize(count);
        label = target;
    }
    const Object& block = *label->object;
    if (const Knowledge& known = about(label); known.is_inlinable) {
        const Atom tested = known.tested < arguments.size() ? resolve(arguments[known.tested]) : Atom();
        const bool decides = constructed(tested) || tested.as<Number>() != nullptr;
        if (block.is_wrapper || decides || size_of(block.body, kMaxInlinedBlockSize) <= kMaxInlinedBlockSize) {
            // The block's body has its continuation written in.
            return enter(fresh_copy(block), {Atom(), std::move(arguments), Atom(), {}}, tail_);
        }
    }
    out_.tail(jumping(label, values(std::move(arguments))));
}

void Simplifier::branch(Term& step, const Continuation& then) {
    const Atom subject = value(step.subject);
    if (take_known_branch(step, subject, then)) return;
    if (step.alternatives.size() == 1 && step.alternatives.front().kind == Alternative::Kind::Default) {
        return term(step.alternatives.front().body, then);
    }
    const Continuation& shared = step.alternatives.size() > 1 ? shareable(then) : then;
    for (Alternative& alternative : out_.branch(subject, std::move(step.alternatives))->alternatives) {
        scope(alternative.body, [&, body = alternative.body] {
            if (Variable* variable = subject.variable(); variable != nullptr && alternative.constructor != nullptr) {
                assume(variable).match = &alternative;
            } else if (variable != nullptr && alternative.kind == Alternative::Kind::Number) {
                assume(variable).replacement = Number{alternative.number};
            }
            term(body, shared);
        });
    }
}

bool Simplifier::take_known_branch(Term& step, Atom subject, const Continuation& then) {
    const std::optional<Constructed> known = constructed(subject);
    const auto* number = subject.as<Number>();
    if (!known && number == nullptr) return false;
    ++changes_;
    const auto matches = [&](const Alternative& each) {
        if (each.kind == Alternative::Kind::Default) return true;
        if (each.kind == Alternative::Kind::Number) return number != nullptr && number->bits == each.number;
        return known && known->constructor->tag == each.constructor->tag &&
               known->constructor->fields == each.constructor->fields;
    };
    const auto taken = std::find_if(step.alternatives.begin(), step.alternatives.end(), matches);
    if (taken == step.alternatives.end()) {
        out_.unreachable();
        return true;
    }
    for (std::size_t i = 0; known && i < taken->fields.size(); ++i) {
        if (is_used(taken->fields[i])) alias(taken->fields[i], known->fields[i]);
    }
    term(taken->body, then);
    return true;
}

}  // namespace mc::compiler::optimise
