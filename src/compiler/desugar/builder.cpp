#include "compiler/desugar/builder.hpp"

#include <algorithm>

namespace mc::compiler::desugaring {

bool is_atom(const core::Expression& expression) {
    if (const auto* results = std::get_if<core::Results>(&expression.node)) {
        return std::all_of(results->values.begin(), results->values.end(),
                           [](const core::Expression* value) { return is_atom(*value); });
    }
    return std::holds_alternative<core::Local>(expression.node) ||
           std::holds_alternative<core::Global>(expression.node) ||
           std::holds_alternative<core::Literal>(expression.node);
}

void flatten(core::Expression* expression, Expressions& values) {
    const auto* results = std::get_if<core::Results>(&expression->node);
    if (results == nullptr) return values.push_back(expression);
    for (core::Expression* value : results->values) flatten(value, values);
}

Variables variables_of(const Expressions& atoms) {
    Expressions locals;
    for (core::Expression* atom : atoms) flatten(atom, locals);
    Variables variables;
    for (const core::Expression* local : locals) variables.push_back(std::get<core::Local>(local->node).variable);
    return variables;
}

core::Alternative on_constructor(const core::Constructor* constructor, Variables fields, core::Expression* body) {
    return {core::Alternative::Kind::Constructor, constructor, 0, std::move(fields), body};
}

core::Alternative on_word(std::uint64_t value, core::Expression* body) {
    return {core::Alternative::Kind::Literal, nullptr, value, {}, body};
}

core::Alternative on_default(core::Expression* body) {
    return {core::Alternative::Kind::Default, nullptr, 0, {}, body};
}

core::Expression* Builder::node(decltype(core::Expression::node) node, const core::Type& type) {
    return arena_.make<core::Expression>(std::move(node), type, Span());
}

core::Expression* Builder::fresh_local(Symbol name, const core::Type& type, bool is_dictionary) {
    return node(core::Local{arena_.make<core::Variable>(name, type, is_dictionary)}, type);
}

core::Expression* Builder::word(std::uint64_t bits) { return node(core::Literal{bits, std::nullopt}, kWordType); }

core::Expression* Builder::address(std::string bytes) { return node(core::Literal{0, std::move(bytes)}, kWordType); }

core::Expression* Builder::state_token() { return node(core::Literal{}, kVoidType); }

core::Expression* Builder::results(const Expressions& values) {
    Expressions flat;
    for (core::Expression* value : values) flatten(value, flat);
    return node(core::Results{std::move(flat)}, {core::Representation::Multiple, {}});
}

core::Expression* Builder::apply(core::Expression* function, Expressions arguments, const core::Type& type) {
    return arguments.empty() ? function : node(core::Apply{function, std::move(arguments)}, type);
}

core::Expression* Builder::call(const Name& function, Expressions arguments, const core::Type& type) {
    return apply(node(core::Global{function}, {}), std::move(arguments), type);
}

core::Expression* Builder::construct(const core::Constructor* constructor, Expressions fields) {
    const core::Type type{core::Representation::Lifted, constructor->type_name};
    return apply(node(core::ConstructorUse{constructor}, type), std::move(fields), type);
}

core::Expression* Builder::primitive(bytecode::Primitive primitive, Expressions atoms, const core::Type& type) {
    return node(core::PrimitiveCall{primitive, std::move(atoms)}, type);
}

core::Expression* Builder::lambda(const Expressions& parameters, core::Expression* body, core::RunsOn runs_on,
                                  const core::Type& type) {
    return node(core::Lambda{variables_of(parameters), body, runs_on}, type);
}

core::Expression* Builder::let(std::vector<core::LocalBinding> bindings, core::Expression* body) {
    return bindings.empty() ? body : node(core::Let{std::move(bindings), body}, body->type);
}

core::Expression* Builder::choose(core::Expression* scrutinee, std::vector<core::Alternative> alternatives) {
    const core::Type type = alternatives.front().body->type;
    return node(core::Case{scrutinee, nullptr, std::move(alternatives)}, type);
}

core::Expression* Builder::test(core::Expression* word, core::Expression* if_zero, core::Expression* otherwise) {
    return choose(word, {on_word(0, if_zero), on_default(otherwise)});
}

core::Expression* Builder::bind(core::Expression* atom, core::Expression* value, core::Expression* body) {
    if (!is_lifted(atom->type)) return evaluate(atom, value, body);
    return let({{std::get<core::Local>(atom->node).variable, value, core::Inlining::Default}}, body);
}

core::Expression* Builder::evaluate(core::Expression* atom, core::Expression* value, core::Expression* body) {
    const auto* local = std::get_if<core::Local>(&atom->node);
    if (local == nullptr) {
        return choose(value, {{core::Alternative::Kind::Results, nullptr, 0, variables_of({atom}), body}});
    }
    auto* choice = std::get_if<core::Case>(&body->node);
    if (choice == nullptr || choice->scrutinee != atom || choice->binder != nullptr) {
        body = choose(value, {on_default(body)});
        choice = &std::get<core::Case>(body->node);
    }
    choice->scrutinee = value;
    choice->binder = local->variable;
    return body;
}

}  // namespace mc::compiler::desugaring
