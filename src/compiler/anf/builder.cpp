#include "compiler/anf/builder.hpp"

namespace mc::compiler::anf {
namespace {

Operation with_head(Operation::Kind kind, Atom head, std::span<const Atom> arguments) {
    Operation operation;
    operation.kind = kind;
    operation.operands.reserve(arguments.size() + 1);
    operation.operands.push_back(head);
    operation.operands.insert(operation.operands.end(), arguments.begin(), arguments.end());
    return operation;
}

}  // namespace

Operation returning(std::vector<Atom> results) {
    Operation operation;
    operation.operands = std::move(results);
    return operation;
}

Operation evaluating(Atom value) { return with_head(Operation::Kind::Evaluate, value, {}); }

Operation applying(Atom function, std::span<const Atom> arguments, Atom stack) {
    Operation operation = with_head(Operation::Kind::Apply, function, arguments);
    operation.stack = stack;
    return operation;
}

Operation jumping(Variable* label, std::span<const Atom> arguments) {
    return with_head(Operation::Kind::Jump, label, arguments);
}

Operation adopting(Atom birth, Atom caller) {
    Operation operation = with_head(Operation::Kind::Adopt, birth, {});
    operation.stack = caller;
    return operation;
}

Atom atom_of(Variable* variable) { return variable->representation == Representation::Void ? Atom() : Atom(variable); }

std::vector<Atom> atoms_of(std::span<Variable* const> variables) {
    std::vector<Atom> atoms;
    atoms.reserve(variables.size());
    for (Variable* variable : variables) atoms.push_back(atom_of(variable));
    return atoms;
}

Variable* Builder::variable(Representation representation, Symbol name) {
    static std::uint32_t last_id = 0;
    auto* made = arena_.make<Variable>();
    made->name = name;
    made->representation = representation;
    made->id = ++last_id;
    return made;
}

Variable* Builder::evaluated_variable() {
    Variable* made = variable();
    made->is_evaluated = true;
    return made;
}

Variable* Builder::stack_variable() {
    Variable* made = variable(Representation::Word);
    made->is_stack = true;
    return made;
}

Variable* Builder::variable_like(const Variable& original) {
    Variable* made = variable(original.representation, original.name);
    made->type = original.type;
    made->is_stack = original.is_stack;
    made->is_evaluated = original.is_evaluated;
    made->is_strict = original.is_strict;
    return made;
}

std::vector<Variable*> Builder::variables_like(std::span<Variable* const> originals) {
    std::vector<Variable*> made;
    made.reserve(originals.size());
    for (const Variable* original : originals) made.push_back(variable_like(*original));
    return made;
}

Object* Builder::object(Object::Kind kind, Atom birth) {
    auto* made = arena_.make<Object>();
    made->kind = kind;
    made->birth = birth;
    return made;
}

Object* Builder::function(std::vector<Variable*> parameters, Atom birth) {
    Object* made = object(Object::Kind::Function, birth);
    made->parameters = std::move(parameters);
    made->caller_stack = stack_variable();
    return made;
}

Variable* Builder::block(std::vector<Variable*> parameters) {
    Variable* label = variable(Representation::Word);
    label->object = object(Object::Kind::Block);
    label->object->parameters = std::move(parameters);
    return label;
}

Term* Builder::new_step(Term::Kind kind) {
    const bool has_spare = spare_steps_ != nullptr && !spare_steps_->empty();
    Term* step = has_spare ? spare_steps_->back() : arena_.make<Term>();
    if (has_spare) spare_steps_->pop_back();
    step->kind = kind;
    return step;
}

void Builder::append(Term* step) {
    if (hole_ != nullptr) *hole_ = step;
    hole_ = &step->next;
}

Term* Builder::bind(std::vector<Variable*> results, Operation operation) {
    Term* step = new_step(Term::Kind::Bind);
    step->variables = std::move(results);
    step->operation = std::move(operation);
    append(step);
    return step;
}

void Builder::let(std::vector<Variable*> variables, bool is_recursive) {
    Term* step = new_step(Term::Kind::Let);
    step->variables = std::move(variables);
    step->is_recursive = is_recursive;
    append(step);
}

Variable* Builder::let(Object* object) {
    Variable* bound = variable();
    bound->type = object->type;
    bound->object = object;
    let({bound});
    return bound;
}

Variable* Builder::evaluate(Atom value) {
    Variable* result = evaluated_variable();
    if (const Variable* original = value.variable()) {
        result->name = original->name;
        result->type = original->type;
    }
    bind({result}, evaluating(value));
    return result;
}

void Builder::unpack(Atom subject, const Constructor* constructor, std::vector<Variable*> fields) {
    Term* step = branch(subject, {Alternative{Alternative::Kind::Constructor, constructor, 0, std::move(fields)}});
    hole_ = &step->alternatives.front().body;
}

Term* Builder::end_with(Term::Kind kind) {
    Term* step = new_step(kind);
    append(step);
    hole_ = nullptr;
    return step;
}

void Builder::tail(Operation operation) { end_with(Term::Kind::Tail)->operation = std::move(operation); }

void Builder::unreachable() { end_with(Term::Kind::Unreachable); }

Term* Builder::branch(Atom subject, std::vector<Alternative> alternatives) {
    Term* step = end_with(Term::Kind::Switch);
    step->subject = subject;
    step->alternatives = std::move(alternatives);
    return step;
}

}  // namespace mc::compiler::anf
