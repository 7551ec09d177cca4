#include "compiler/kinds/written_kinds.hpp"

#include <algorithm>

#include "compiler/syntax/builtin_names.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler::kinds {
namespace {

// The type checker reports a cycle of synonyms.
constexpr int kDeepestSynonym = 16;

// These may be used without DataKinds.
bool is_primitive_kind(const Name& name) {
    constexpr std::string_view kNames[] = {"Type", "Constraint", "TYPE", "RuntimeRep", "Nat", "Symbol", "->"};
    return name.module == "GHC.Types" && std::ranges::count(kNames, name.text.view()) > 0;
}

}  // namespace

WrittenKinds::WrittenKinds(const ast::Module& module, types::Environment& environment, KindTable& table,
                           Diagnostics& diagnostics)
    : module_(module), environment_(environment), table_(table), diagnostics_(diagnostics) {
    for (const ast::SynonymDeclaration& synonym : module.synonyms) synonyms_[synonym.name.name] = &synonym;
}

Kind* WrittenKinds::of_signature(const ast::Type& signature) {
    Variables variables;
    return convert(signature, variables, 0);
}

Kind* WrittenKinds::of_constructor(const Name& constructor) {
    for (const ast::DataDeclaration& data : module_.data_types) {
        const auto found =
            std::ranges::find_if(data.constructors, [&](const auto& each) { return each.name.name == constructor; });
        if (found == data.constructors.end()) continue;
        Variables variables;
        const ast::Type* result = found->result != nullptr ? found->result : data.instance_head;
        Kind* kind = result != nullptr ? convert(*result, variables, 1) : convert_application(data.name, {}, 1);
        for (const ast::TypeBinder& binder : data.parameters) {
            if (result == nullptr) kind = table_.apply(kind, variables[binder.variable.name] = table_.unknown());
        }
        for (auto field = found->fields.rbegin(); field != found->fields.rend(); ++field)
            kind = table_.arrow(convert(*field->type, variables, 1), kind);
        return kind;
    }
    return nullptr;
}

Kind* WrittenKinds::convert(const ast::Type& type, Variables& variables, int depth) {
    const auto [head, written] = ast::spine_of(type);
    if (const auto* function = head->try_as<ast::FunctionType>()) {
        Kind* parameter = convert(*function->parameter, variables, depth);
        return table_.arrow(parameter, convert(*function->result, variables, depth));
    }
    if (const auto* forall = head->try_as<ast::ForallType>()) return convert(*forall->body, variables, depth);
    const auto* tuple = head->try_as<ast::TupleType>();
    std::vector<Kind*> arguments;
    for (const ast::Type* argument : tuple != nullptr ? tuple->elements : written)
        arguments.push_back(convert(*argument, variables, depth));
    if (tuple != nullptr) return convert_application({type.span, ast::tuple_name(arguments.size())}, arguments, depth);
    if (const auto* named = head->try_as<ast::ConstructorType>())
        return convert_application(named->constructor, arguments, depth);
    const auto* use = head->try_as<ast::VariableType>();
    if (use == nullptr) return table_.unknown();
    Kind*& meaning = variables[use->variable.name];
    if (meaning == nullptr) meaning = table_.unknown();
    Kind* kind = meaning;
    for (Kind* argument : arguments) kind = table_.apply(kind, argument);
    return kind;
}

Kind* WrittenKinds::convert_application(const ast::Ident& head, std::vector<Kind*> arguments, int depth) {
    const types::TypeConstructor& constructor = environment_.declare_type(head.name);
    const auto is_this_family = [&](const ast::FamilyDeclaration& family) {
        return family.name.name == head.name && !family.is_data;
    };
    if (constructor.sort == types::TypeConstructor::Sort::TypeFamily ||
        std::ranges::any_of(module_.families, is_this_family))
        return table_.unknown();
    const auto own = synonyms_.find(head.name);
    const bool is_synonym = own != synonyms_.end() || constructor.expansion != nullptr;
    const std::size_t arity = own != synonyms_.end() ? own->second->parameters.size()
                              : is_synonym           ? constructor.parameters.size()
                                                     : 0;
    if (arguments.size() < arity || depth == kDeepestSynonym) return table_.unknown();

    Kind* kind = nullptr;
    if (own != synonyms_.end()) {
        Variables variables;
        for (std::size_t index = 0; index < arity; ++index)
            variables[own->second->parameters[index].variable.name] = arguments[index];
        kind = convert(*own->second->type, variables, depth + 1);
    } else if (is_synonym) {
        KindTable::Meanings meanings;
        for (std::size_t index = 0; index < arity; ++index)
            meanings.emplace_back(constructor.parameters[index], arguments[index]);
        kind = table_.instantiate(constructor.expansion, meanings);
    } else if (depth == 0 && !is_primitive_kind(head.name) && !module_.extensions.has(Extension::DataKinds)) {
        diagnostics_.error(head.span, quote(head.spelling()) + " is not a kind")
            .add_hint("a kind is made of '*' or 'Type', 'Constraint', variables and '->'")
            .add_hint("a type is a kind too under {-# LANGUAGE DataKinds #-}");
        return table_.unknown();
    } else {
        kind = table_.instantiate(&constructor);
    }
    for (Kind* argument : std::span(arguments).subspan(arity)) kind = table_.apply(kind, argument);
    return kind;
}

}  // namespace mc::compiler::kinds
