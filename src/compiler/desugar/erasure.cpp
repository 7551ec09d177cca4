#include "compiler/desugar/erasure.hpp"

#include <algorithm>

namespace mc::compiler::desugaring {
namespace {

using Sort = types::TypeConstructor::Sort;

constexpr std::string_view kPrimitiveModule = "GHC.Prim";

// A function's description has a mark for each parameter, up to this many.
constexpr std::size_t kMostArrowsDescribed = 16;

const types::Type* under_empty_foralls(const types::Type* type) {
    type = types::resolve(type);
    while (const auto* forall = type->as<types::Forall>()) {
        if (!forall->context.empty()) break;
        type = types::resolve(forall->body);
    }
    return type;
}

core::Representation representation_of(const types::TypeConstructor* head) {
    using core::Representation;
    if (head == nullptr) return Representation::Lifted;
    if (head->sort == Sort::UnboxedTuple) return Representation::Multiple;
    const std::string_view name = head->name.text.view();
    if (head->name.module != kPrimitiveModule || !name.ends_with('#')) return Representation::Lifted;
    if (name == "State#" || name == "Proxy#" || name == "Void#") return Representation::Void;
    if (name == "Double#" || name == "Float#") return Representation::Double;
    const bool is_word =
        name == "Int#" || name == "Word#" || name == "Char#" || name == "Addr#" || name == "StablePtr#";
    return is_word ? Representation::Word : Representation::Unlifted;
}

// As GHC's `-hy` spells it.
Symbol description_of(const types::Type* type) {
    std::size_t arrows = 0;
    type = types::under_foralls(type);
    while (const auto arrow = types::as_function(type)) {
        if (arrows == kMostArrowsDescribed) break;
        ++arrows;
        type = types::under_foralls(arrow->result);
    }
    const types::TypeConstructor* head = types::head_constructor(type);
    if (arrows == 0) return head != nullptr ? head->name.text : Symbol();
    const bool is_named = head != nullptr && head->sort != Sort::Function;
    return Symbol("-" + std::string(arrows, '>') + (is_named ? head->name.text.str() : "*"));
}

std::optional<Name> constructor_under_newtypes(const types::Type* type) {
    std::vector<const types::TypeConstructor*> seen;
    const types::TypeConstructor* head = outermost_constructor(type);
    while (head != nullptr && head->sort == Sort::Newtype) {
        if (std::find(seen.begin(), seen.end(), head) != seen.end()) return std::nullopt;
        seen.push_back(head);
        head = outermost_constructor(head->constructors.front()->fields.front().type);
    }
    return head != nullptr ? std::optional(head->name) : std::nullopt;
}

// Whether its result is not the type at distinct variables, or its context has an equality.
bool refines_types(const types::DataConstructor& constructor) {
    types::Types seen;
    for (const types::Type* argument : types::spine_of(constructor.result).arguments) {
        const types::Type* variable = types::resolve(argument)->as<types::TypeVariable>();
        if (variable == nullptr || std::ranges::count(seen, variable) > 0) return true;
        seen.push_back(variable);
    }
    return std::ranges::any_of(constructor.context, [](const types::Type* predicate) {
        const types::TypeConstructor* head = types::head_constructor(predicate);
        return head != nullptr && head->sort == Sort::Equality;
    });
}

}  // namespace

const types::TypeConstructor* outermost_constructor(const types::Type* type) {
    return types::head_constructor(under_empty_foralls(type));
}

bool is_built_in(const types::Type* type, std::string_view name) {
    const types::TypeConstructor* head = outermost_constructor(type);
    return head != nullptr && head->name.text == name &&
           (head->name.module == kPrimitiveModule || head->name.module == "GHC.Types");
}

types::Types components_of(const types::Type* unboxed_tuple) {
    return types::spine_of(under_empty_foralls(unboxed_tuple)).arguments;
}

core::Type Erasure::type(const types::Type* type) {
    type = types::resolve(type);
    const auto [entry, is_new] = types_.try_emplace(type);
    if (is_new) entry->second = {representation_of(outermost_constructor(type)), description_of(type)};
    return entry->second;
}

const core::Constructor* Erasure::constructor(const types::DataConstructor* source) {
    const core::Constructor*& erased = constructors_[source];
    if (erased != nullptr) return erased;
    std::vector<core::Field> fields;
    for (const types::Type* predicate : source->context) add_field(predicate, false, fields);
    for (const types::Field& field : source->fields) add_field(field.type, field.is_strict, fields);
    const types::TypeConstructor& parent = *source->parent;
    erased = arena_.make<core::Constructor>(source->name, parent.name.text, source->tag,
                                            static_cast<std::uint32_t>(parent.constructors.size()), std::move(fields),
                                            parent.sort == Sort::Class, refines_types(*source));
    return erased;
}

// An unboxed tuple is stored as its components. See Note [Atoms].
void Erasure::add_field(const types::Type* field_type, bool is_strict, std::vector<core::Field>& fields) {
    const core::Type erased = type(field_type);
    if (erased.representation != core::Representation::Multiple) {
        return fields.push_back({erased, is_strict, constructor_under_newtypes(field_type)});
    }
    const types::Types components = components_of(field_type);
    if (components.empty()) fields.push_back({{core::Representation::Void, {}}, false, std::nullopt});
    for (const types::Type* component : components) add_field(component, false, fields);
}

}  // namespace mc::compiler::desugaring
