#include "compiler/typecheck/overloading.hpp"

#include <algorithm>

namespace mc::compiler::types {
namespace {

bool same_evidence(Evidence* first, Evidence* second) {
    first = first->settled();
    second = second->settled();
    if (first == second) return true;
    const auto is_comparable = [](const Evidence* evidence) {
        return !evidence->is_recursive &&
               (evidence->kind == Evidence::Kind::Instance || evidence->kind == Evidence::Kind::TypeRep);
    };
    return is_comparable(first) && is_comparable(second) && first->instance == second->instance &&
           first->constructor == second->constructor &&
           std::equal(first->arguments.begin(), first->arguments.end(), second->arguments.begin(),
                      second->arguments.end(), same_evidence);
}

bool all_same_evidence(const std::vector<Evidence*>& first, const std::vector<Evidence*>& second) {
    return std::equal(first.begin(), first.end(), second.begin(), second.end(), same_evidence);
}

bool is_available_in(Evidence* evidence, const Scope* scope) {
    evidence = evidence->settled();
    if (evidence->kind == Evidence::Kind::Parameter) {
        while (scope != nullptr && scope != evidence->scope) scope = scope->parent;
        return scope != nullptr;
    }
    return !evidence->is_recursive && evidence->kind != Evidence::Kind::CallStack &&
           evidence->kind != Evidence::Kind::Abstraction &&
           std::all_of(evidence->arguments.begin(), evidence->arguments.end(),
                       [&](Evidence* argument) { return is_available_in(argument, scope); });
}

// The type whose instance of a one-parameter class this is; null if that is not known.
const Type* instance_type(Evidence* evidence) {
    evidence = evidence->settled();
    if (evidence->kind == Evidence::Kind::Primitive) return evidence->constructor;
    if (evidence->kind == Evidence::Kind::Instance) {
        return evidence->instance->arguments.size() == 1 ? resolve(evidence->instance->arguments.front()) : nullptr;
    }
    if (evidence->kind != Evidence::Kind::Superclass) return nullptr;
    const Types arguments = spine_of(evidence->constructor->type_class->superclasses[evidence->index]).arguments;
    const bool is_of_same_type = arguments.size() == 1 && resolve(arguments.front())->kind == Type::Kind::Variable;
    return is_of_same_type ? instance_type(evidence->arguments.front()) : nullptr;
}

const Name* called_name(const typed::Expression& application) {
    const typed::Expression* function = std::get<typed::Apply>(application.node).function;
    if (const auto* local = std::get_if<typed::Local>(&function->node)) return &local->variable->name;
    const auto* global = std::get_if<typed::Global>(&function->node);
    return global != nullptr ? &global->name : nullptr;
}

}  // namespace

void Overloading::pass(typed::Expression* node, typed::Expression* function, std::vector<Evidence*> dictionaries,
                       Expressions arguments) {
    node->node = typed::Apply{function, std::move(arguments)};
    applications_.push_back({node, std::move(dictionaries)});
}

typed::Expression* Overloading::apply(typed::Expression* function, std::vector<Evidence*> dictionaries,
                                      const Type* type) {
    typed::Expression* node = builder_.expression(typed::List{}, type, function->span);
    pass(node, function, std::move(dictionaries));
    return node;
}

typed::Expression* Overloading::call_method(std::string_view method, Evidence* evidence, Expressions arguments,
                                            const Type* type, const Span& span) {
    const Type* method_type = builder_.function_type(arguments, type);
    typed::Expression* selector =
        builder_.global(Known::method(head_constructor(evidence->predicate), method),
                        make_forall(environment_.arena(), {}, {evidence->predicate}, method_type));
    return builder_.apply(apply(selector, {evidence}, method_type), std::move(arguments), type, span);
}

typed::Expression* Overloading::literal(OverloadedLiteral literal, const Span& span) {
    typed::Expression* node = builder_.expression(literal.literal, literal.type, span);
    literals_.push_back({std::move(literal), node, nullptr, nullptr});
    return node;
}

typed::Pattern* Overloading::literal_pattern(OverloadedLiteral literal, Evidence* equality, const Span& span) {
    typed::Pattern* node = builder_.pattern(literal.literal, literal.type, span);
    literals_.push_back({std::move(literal), nullptr, node, equality});
    return node;
}

void Overloading::complete() {
    for (Call& application : applications_) {
        if (const Name* name = called_name(*application.node)) uses_[*name].push_back(&application);
    }
    // Users first: dropping their abstractions makes more arguments constant.
    std::for_each(bindings_.rbegin(), bindings_.rend(),
                  [&](const auto& binding) { drop_constant_abstraction(binding); });

    for (const LiteralUse& use : literals_) complete_literal(use);
    for (const Call& application : applications_) complete_application(application);
    for (const OverloadedBinding& overloaded : bindings_) tie_recursion(overloaded);
    for (Scope* home : homes_) *home->body = builder_.let(std::move(home->dictionaries), *home->body);
}

// Only for a function, since a value that lost its abstraction would be shared where the source does not share it.
void Overloading::drop_constant_abstraction(const OverloadedBinding& overloaded) {
    const Name& name = overloaded.binding->variable->name;
    if (!overloaded.is_function || name.is_global()) return;
    const std::vector<Evidence*>& parameters = overloaded.scope->parameters;
    const std::vector<Evidence*>* constant = nullptr;
    for (const Call* use : uses_[name]) {
        if (all_same_evidence(use->dictionaries, parameters)) continue;
        if (constant != nullptr && !all_same_evidence(use->dictionaries, *constant)) return;
        constant = &use->dictionaries;
    }
    const auto is_outside = [&](Evidence* evidence) { return is_available_in(evidence, overloaded.scope->parent); };
    if (constant == nullptr || !std::all_of(constant->begin(), constant->end(), is_outside)) return;

    for (std::size_t index = 0; index < parameters.size(); ++index) parameters[index]->become((*constant)[index]);
    for (Call* use : std::exchange(uses_[name], {})) use->dictionaries.clear();
    overloaded.binding->value = *overloaded.scope->body;
}

// A recursive value with an inferred type is one value for each dictionary, so it is always tied.
void Overloading::tie_recursion(const OverloadedBinding& overloaded) {
    Scope& scope = *overloaded.scope;
    if (overloaded.is_function ? scope.dictionaries.empty() : !overloaded.is_inferred) return;
    const typed::Variable* outer = overloaded.binding->variable;
    const typed::Variable* inner = nullptr;
    for (const Call* use : uses_[outer->name]) {
        if (!all_same_evidence(use->dictionaries, scope.parameters)) continue;
        if (inner == nullptr) inner = builder_.variable(Name::fresh(outer->name.text), (*scope.body)->type);
        use->node->node = typed::Local{inner};
    }
    if (inner == nullptr) return;
    typed::Binding* copy = builder_.binding(inner, *scope.body, overloaded.binding->span);
    *scope.body = builder_.let({{{copy}, true}}, builder_.use(inner));
}

const Type* Overloading::primitive_type(const OverloadedLiteral& value) const {
    const Type* type = instance_type(value.conversion);
    if (value.literal.kind == typed::Literal::Kind::String) return nullptr;
    return known_.is_primitive_number(type, value.literal.kind == typed::Literal::Kind::Fraction) ? type : nullptr;
}

typed::Expression* Overloading::convert_literal(const OverloadedLiteral& value, const Span& span) {
    typed::Literal magnitude = value.literal;
    if (value.negation != nullptr) magnitude.text.erase(0, 1);
    const auto convert = [&](std::string_view method, const Type* from) {
        return call_method(method, value.conversion, {builder_.expression(magnitude, from, span)}, value.type, span);
    };
    if (magnitude.kind == typed::Literal::Kind::String) return convert("fromString", known_.string);
    typed::Expression* number = magnitude.kind == typed::Literal::Kind::Integer
                                    ? convert("fromInteger", known_.integer)
                                    : convert("fromRational", known_.rational);
    return value.negation != nullptr ? call_method("negate", value.negation, {number}, value.type, span) : number;
}

// The nodes already hold the literal, which is right for a primitive type.
void Overloading::complete_literal(const LiteralUse& use) {
    const Type* primitive = primitive_type(use.value);
    if (primitive != nullptr) {
        (use.expression != nullptr ? use.expression->type : use.pattern->type) = primitive;
    } else if (use.expression != nullptr) {
        use.expression->node = convert_literal(use.value, use.expression->span)->node;
    } else {
        const Span& span = use.pattern->span;
        const typed::Variable* subject = builder_.temporary(use.value.type);
        typed::Expression* test = call_method(
            "==", use.equality, {builder_.use(subject), convert_literal(use.value, span)}, known_.boolean, span);
        const Type* type = environment_.function_type(subject->type, known_.boolean);
        use.pattern->node = typed::ViewPattern{
            builder_.lambda(typed::Lambda::Origin::Generated, {subject}, test, type, span), builder_.truth(true)};
    }
}

void Overloading::complete_application(const Call& application) {
    auto& call = std::get<typed::Apply>(application.node->node);
    const std::vector<Evidence*>* passed = &application.dictionaries;
    // A method of a known instance is called directly, so that the dictionary need not be built.
    const auto* global = std::get_if<typed::Global>(&call.function->node);
    const Value* value = global != nullptr ? environment_.find_value(global->name) : nullptr;
    if (value != nullptr && value->method_of != nullptr) {
        const Evidence* evidence = passed->front()->settled();
        if (evidence->kind == Evidence::Kind::Instance) {
            const Instance& instance = *evidence->instance;
            const Type* type = make_forall(environment_.arena(), {}, instance.context, application.node->type);
            call.function = builder_.global(instance.method_name(value->method_of->methods[value->method_index]), type);
            passed = &evidence->arguments;
        }
    }
    Expressions dictionaries;
    for (Evidence* evidence : *passed) dictionaries.push_back(dictionary(evidence).expression);
    call.arguments.insert(call.arguments.begin(), dictionaries.begin(), dictionaries.end());
    if (call.arguments.empty()) application.node->node = decltype(call.function->node)(call.function->node);
}

}  // namespace mc::compiler::types
