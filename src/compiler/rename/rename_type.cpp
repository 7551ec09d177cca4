// Types, and the binding of their variables. See Note [Binding type variables].
#include "compiler/rename/renamer.hpp"

namespace mc::compiler {
namespace {

// As opposed to a constructor or an operator: ``a `f` b`` may have either between its backquotes.
bool names_type_variable(const ast::Ident& name) {
    const std::string_view text = name.name.text.view();
    return name.qualifier.empty() && !ast::is_constructor_spelling(text) && !ast::is_operator_spelling(text);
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
    case ast::TypeKind::Kinded:
        type(node.as<ast::KindedType>().type);
        return kind_annotation(node.as<ast::KindedType>().annotation);
    case ast::TypeKind::Wildcard:
        if (!allows_type_wildcards_)
            diagnostics_.error(node.span, "the type wildcard '_' can stand only in a type application");
        return;
    case ast::TypeKind::Operators: slot = type_operators(node.as<ast::OperatorsType>().chain); return;
    }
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
