// Turns evidence into the expressions that build dictionaries. See Note [Placing dictionaries].
#include "compiler/support/diagnostics.hpp"
#include "compiler/syntax/builtin_names.hpp"
#include "compiler/typecheck/overloading.hpp"
#include "compiler/typecheck/type_kinds.hpp"

namespace mc::compiler::types {

Overloading::Dictionary Overloading::dictionary(Evidence* evidence) {
    evidence = evidence->settled();
    if (evidence->kind == Evidence::Kind::Parameter) {
        const auto [entry, is_new] = built_.try_emplace({evidence}, Dictionary{nullptr, evidence->scope});
        if (is_new) entry->second.expression = builder_.use(evidence->parameter);
        return entry->second;
    }
    return evidence->is_recursive ? recursive_dictionary(*evidence) : composite_dictionary(*evidence);
}

// `let d = instance ... d ... in d`, afresh at each use.
Overloading::Dictionary Overloading::recursive_dictionary(Evidence& evidence) {
    if (const auto found = being_built_.find(&evidence); found != being_built_.end()) {
        return {builder_.use(found->second), nullptr, false};
    }
    const typed::Variable* self = builder_.dictionary(evidence.predicate);
    being_built_.emplace(&evidence, self);
    typed::Binding* binding = builder_.binding(self, composite_dictionary(evidence).expression);
    being_built_.erase(&evidence);
    return {builder_.let({{{binding}, true}}, builder_.use(self)), nullptr, false};
}

// A lambda binds variables, so each use has one of its own.
Overloading::Dictionary Overloading::abstracted_dictionary(const Evidence& evidence) {
    Variables parameters;
    for (const Evidence* parameter : evidence.scope->parameters) {
        parameters.push_back(builder_.dictionary(parameter->predicate));
        built_[{parameter}] = {builder_.use(parameters.back()), evidence.scope};
    }
    typed::Expression* body = dictionary(evidence.arguments.front()).expression;
    return {builder_.lambda(typed::Lambda::Origin::Dictionaries, std::move(parameters), body, evidence.predicate),
            nullptr, false};
}

Overloading::Dictionary Overloading::composite_dictionary(Evidence& evidence) {
    if (evidence.kind == Evidence::Kind::Abstraction) return abstracted_dictionary(evidence);
    if (evidence.kind == Evidence::Kind::Deferred)
        return {builder_.global(ast::absent_name(), evidence.predicate), nullptr, false};
    Dictionary result{nullptr, nullptr,
                      evidence.kind != Evidence::Kind::CallStack && evidence.kind != Evidence::Kind::Field};
    std::vector<const void*> key = {evidence.instance, evidence.constructor};
    if (evidence.kind == Evidence::Kind::Literal) key.push_back(known_.known_natural);
    if (evidence.kind == Evidence::Kind::Superclass) {
        key.push_back(&evidence.constructor->type_class->superclasses[evidence.index]);
    }
    Expressions arguments;
    for (Evidence* argument : evidence.arguments) {
        const Dictionary part = dictionary(argument);
        arguments.push_back(part.expression);
        key.push_back(part.expression);
        result.is_movable = result.is_movable && part.is_movable;
        if (part.home != nullptr && (result.home == nullptr || part.home->level > result.home->level)) {
            result.home = part.home;
        }
    }
    if (!result.is_movable) return {construct(evidence, std::move(arguments)), result.home, false};
    if (const auto found = built_.find(key); found != built_.end()) return found->second;

    // Selecting a superclass where it is used allocates nothing, and a plain instance is a constant already.
    const bool allocates = evidence.kind == Evidence::Kind::TypeRep || evidence.kind == Evidence::Kind::Literal ||
                           (evidence.kind == Evidence::Kind::Instance && !arguments.empty());
    result.expression = construct(evidence, std::move(arguments));
    if (allocates) result.expression = bind_dictionary(result.expression, result.home);
    return built_[key] = result;
}

typed::Expression* Overloading::bind_dictionary(typed::Expression* value, Scope* home) {
    if (home == nullptr) {
        const TypeConstructor* type_class = head_constructor(value->type);  // Unless only a given equality made it one.
        const Symbol text("$d" + (type_class != nullptr ? type_class->name.text.str() : "") +
                          std::to_string(built_.size()));
        typed::Variable* variable = builder_.variable({module_.name, text, 0}, value->type);
        variable->is_dictionary = true;
        module_.bindings.push_back(builder_.binding(variable, value));
        return builder_.use(variable);
    }
    if (home->body == nullptr) return value;
    if (home->dictionaries.empty()) homes_.push_back(home);
    const typed::Variable* variable = builder_.dictionary(value->type);
    home->dictionaries.push_back({{builder_.binding(variable, value)}, false});
    return builder_.use(variable);
}

typed::Expression* Overloading::construct(const Evidence& evidence, Expressions arguments) {
    const auto record_of = [&](const TypeConstructor* type_class, typed::Expression* field) {
        return builder_.apply(builder_.constructor(type_class->constructors.front()), {field}, evidence.predicate);
    };
    switch (evidence.kind) {
    case Evidence::Kind::Instance:
        return builder_.call(evidence.instance->name, std::move(arguments), evidence.predicate);
    case Evidence::Kind::Superclass:
        return builder_.call(evidence.constructor->type_class->superclass_selector(evidence.index),
                             std::move(arguments), evidence.predicate);
    case Evidence::Kind::Equality: return builder_.constructor(known_.unit->constructors.front());
    case Evidence::Kind::TypeRep: return record_of(known_.typeable, construct_type_rep(evidence, arguments));
    case Evidence::Kind::CallStack: return record_of(known_.has_call_stack, construct_call_stack(evidence, arguments));
    case Evidence::Kind::Literal: {
        const Name& name = evidence.constructor->name;
        if (ast::is_natural(name))
            return record_of(
                known_.known_natural,
                builder_.expression(typed::Literal{typed::Literal::Kind::Integer, name.text.str()}, known_.integer));
        return record_of(known_.known_symbol, builder_.expression(typed::Literal{typed::Literal::Kind::String,
                                                                                 std::string(ast::symbol_text(name))},
                                                                  known_.string));
    }
    case Evidence::Kind::Field: {
        const Name selector{evidence.constructor->name.module, Symbol(evidence.function)};
        return record_of(known_.has_field, builder_.global(selector, environment_.find_value(selector)->type));
    }
    case Evidence::Kind::Application:
        return builder_.apply(arguments.front(), {arguments.begin() + 1, arguments.end()}, evidence.predicate);
    case Evidence::Kind::Abstraction:
    case Evidence::Kind::Deferred:
    case Evidence::Kind::Unsolved:
    case Evidence::Kind::Same:
    case Evidence::Kind::Parameter:
    case Evidence::Kind::Primitive: break;
    }
    broken_invariant("a dictionary is needed for which there is no evidence");
}

typed::Expression* Overloading::construct_type_rep(const Evidence& evidence, const Expressions& parts) {
    if (parts.empty()) {
        const Name& name = evidence.constructor->name;
        return builder_.call(known_.constructor_rep,
                             {builder_.address(name.module.str()), builder_.address(name.text.str()),
                              builder_.address(describe_kind(*evidence.constructor))},
                             known_.type_rep);
    }
    const Name& selector = known_.typeable->type_class->methods.front().name;
    const auto rep_of = [&](typed::Expression* part) { return builder_.call(selector, {part}, known_.type_rep); };
    return builder_.call(known_.application_rep, {rep_of(parts[0]), rep_of(parts[1])}, known_.type_rep);
}

typed::Expression* Overloading::construct_call_stack(const Evidence& evidence, const Expressions& caller) {
    const Name& selector = known_.has_call_stack->type_class->methods.front().name;
    typed::Expression* stack =
        builder_.call(caller.empty() ? known_.empty_call_stack : selector, caller, known_.call_stack);
    if (evidence.function.empty()) return stack;
    const Span& span = evidence.span;
    // A SrcLoc ends one column past its last character.
    return builder_.call(known_.push_call_site,
                         {builder_.address(std::string(evidence.function)), builder_.address(module_.name.str()),
                          builder_.address(span.file.str()), builder_.unboxed_int(span.first.line),
                          builder_.unboxed_int(span.first.column), builder_.unboxed_int(span.last.line),
                          builder_.unboxed_int(span.last.column + 1), stack},
                         known_.call_stack);
}

}  // namespace mc::compiler::types
