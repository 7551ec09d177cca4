// Types, and the binding of their variables. See Note [Binding type variables].
#include <algorithm>
#include "compiler/rename/renamer.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {
namespace {

// As opposed to a constructor or an operator: ``a `f` b`` may have either between its backquotes.
bool names_type_variable(const ast::Ident& name) {
    const std::string_view text = name.name.text.view();
    return name.qualifier.empty() && !ast::is_promoted(name.name) && !ast::is_constructor_spelling(text) &&
           !ast::is_operator_spelling(text);
}

}  // namespace

void Renamer::type(ast::Type*& slot) {
    ast::Type& node = *slot;
    switch (node.kind) {
    case ast::TypeKind::Variable: return type_variable(node.as<ast::VariableType>().variable);
    case ast::TypeKind::Constructor: names_.type_constructor(node.as<ast::ConstructorType>().constructor); return;
    case ast::TypeKind::Application:
        type(node.as<ast::ApplicationType>().function);
        return type(node.as<ast::ApplicationType>().argument);
    case ast::TypeKind::Function:
        type(node.as<ast::FunctionType>().parameter);
        return type(node.as<ast::FunctionType>().result);
    case ast::TypeKind::Tuple: return types(node.as<ast::TupleType>().elements);
    case ast::TypeKind::Forall: {
        auto& forall = node.as<ast::ForallType>();
        const Scope scope(names_);
        bind_type_variables(forall.variables);
        types(forall.context);
        return type(forall.body);
    }
    case ast::TypeKind::Kinded: return kinded_type(node.as<ast::KindedType>());
    case ast::TypeKind::Wildcard:
        if (wildcards_ == Wildcards::AreVariables) {
            const ast::Ident variable{node.span, Name::fresh(Symbol("_"))};
            quantifier_->variables.push_back({variable});
            slot = ast::make<ast::VariableType>(arena_, node.span, variable);
        } else if (wildcards_ == Wildcards::Refused) {
            diagnostics_.error(node.span, "the type wildcard '_' can stand only in a type application")
                .add_hint("a value's signature may have one under {-# LANGUAGE PartialTypeSignatures #-}");
        }
        return;
    case ast::TypeKind::Operators: slot = type_operators(node.as<ast::OperatorsType>().chain); return;
    }
}

// The kind's variables are bound first. A variable that is bound implicitly keeps the kind that is written beside it.
void Renamer::kinded_type(ast::KindedType& kinded) {
    kind_annotation(kinded.annotation);
    type(kinded.type);
    const auto* use = kinded.type->try_as<ast::VariableType>();
    if (use == nullptr || quantifier_ == nullptr) return;
    std::vector<ast::TypeBinder>& binders = quantifier_->variables;
    const auto binder = std::ranges::find_if(
        binders, [&](const ast::TypeBinder& each) { return each.variable.name == use->variable.name; });
    if (binder != binders.end() && binder->kind == nullptr) binder->kind = kinded.annotation;
}

void Renamer::types(std::vector<ast::Type*>& slots) {
    for (ast::Type*& slot : slots) type(slot);
}

void Renamer::type_variable(ast::Ident& use) {
    if (quantifier_ == nullptr || names_.type_variables.find(use.name.text) != nullptr)
        return names_.type_variable(use);
    const auto [known, is_new] = quantifier_->names.try_emplace(use.name.text);
    if (is_new) known->second = Name::fresh(use.name.text);
    use.name = known->second;
    if (is_new) quantifier_->variables.push_back({use});
}

ast::Type* Renamer::type_operators(ast::OperatorChain<ast::Type>& chain) {
    std::vector<ast::Fixity> fixities(chain.operators.size());
    for (std::size_t index = 0; index < chain.operators.size(); ++index) {
        type(chain.links[index].operand);
        if (names_type_variable(chain.operators[index])) {
            type_variable(chain.operators[index]);
        } else {
            fixities[index] = names_.type_constructor(chain.operators[index]);
        }
    }
    type(chain.links.back().operand);
    const auto combine = [&](const Operator& infix, ast::Type* left, ast::Type* right, const Span& span) -> ast::Type* {
        const ast::Ident& name = *infix.name;
        ast::Type* head = names_type_variable(name)
                              ? static_cast<ast::Type*>(ast::make<ast::VariableType>(arena_, name.span, name))
                              : ast::make<ast::ConstructorType>(arena_, name.span, name);
        ast::Type* partial = ast::make<ast::ApplicationType>(arena_, span.to(name.span), head, left);
        return ast::make<ast::ApplicationType>(arena_, span, partial, right);
    };
    return associate(chain, fixities, diagnostics_, combine).tree;
}

void Renamer::signature(ast::Type*& slot) {
    quantify_signature(slot);
    module_.signatures.push_back(slot);
}

Renamer::Wildcards Renamer::wildcards_of_signatures() const {
    return module_.extensions.has(Extension::PartialTypeSignatures) ? Wildcards::AreInferred : Wildcards::Refused;
}

// Of a binding or an expression.
void Renamer::value_signature(ast::Type*& slot) {
    wildcards_ = wildcards_of_signatures();
    signature(slot);
    wildcards_ = Wildcards::Refused;
}

bool Renamer::is_partial(const ast::Type& signature) const {
    if (!module_.extensions.has(Extension::PartialTypeSignatures)) return false;
    bool has_wildcard = false;
    ast::for_each_part(signature, [&](const ast::Type& part) {
        const auto* use =
            module_.extensions.has(Extension::NamedWildCards) ? part.try_as<ast::VariableType>() : nullptr;
        has_wildcard = has_wildcard || part.kind == ast::TypeKind::Wildcard ||
                       (use != nullptr && use->variable.name.text.view().starts_with('_'));
    });
    return has_wildcard;
}

// A written outermost `forall` must bind every variable; without one, all are bound implicitly.
void Renamer::quantify_signature(ast::Type*& slot) {
    auto* forall = slot->try_as<ast::ForallType>();
    if (forall != nullptr && forall->is_explicit) return type(slot);
    const Scope scope(names_);
    std::vector<ast::TypeBinder> variables = quantify([&] { type(slot); });
    if (forall != nullptr) {
        forall->variables = std::move(variables);
    } else if (!variables.empty()) {
        slot = ast::make<ast::ForallType>(arena_, slot->span, std::move(variables), ast::Context(), slot);
    }
}

void Renamer::bind_type_variables(std::vector<ast::TypeBinder>& binders) {
    const std::size_t first_sibling = names_.type_variables.size();
    for (ast::TypeBinder& binder : binders) {
        if (binder.kind != nullptr) kind_annotation(binder.kind);
        names_.bind(names_.type_variables, binder.variable, first_sibling);
    }
}

// Returns the variables of their kinds that are not among them.
std::vector<ast::TypeBinder> Renamer::bind_parameters(std::vector<ast::TypeBinder>& binders) {
    const std::size_t first = names_.type_variables.size();
    bind_type_variables(binders);
    std::vector<ast::TypeBinder> others;
    for (const LocalScope::Entry& entry : std::span(names_.type_variables.entries()).subspan(first)) {
        const auto is_it = [&](const ast::TypeBinder& binder) { return binder.variable.name == entry.binder.name; };
        if (std::ranges::none_of(binders, is_it)) others.push_back({entry.binder});
    }
    return others;
}

void Renamer::kind_annotation(ast::Type*& slot) {
    if (quantifier_ != nullptr) return type(slot);
    bring_into_scope(quantify([&] { type(slot); }));
}

void Renamer::bring_into_scope(const std::vector<ast::TypeBinder>& binders) {
    for (const ast::TypeBinder& binder : binders) names_.type_variables.add(binder.variable);
}

// For the body that a signature describes.
void Renamer::open_signature(const ast::Type* signature) {
    const auto* forall = signature != nullptr ? signature->try_as<ast::ForallType>() : nullptr;
    if (forall != nullptr && forall->is_explicit && has_scoped_type_variables()) bring_into_scope(forall->variables);
}

}  // namespace mc::compiler
