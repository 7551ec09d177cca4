#include "compiler/typecheck/type_kinds.hpp"

#include <algorithm>

#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler::types {
namespace {

// Null if it is not known. The variables in it stand for any kind.
const Type* approximate_kind(const Type* type) {
    type = resolve(type);
    if (const auto* variable = type->as<TypeVariable>()) return variable->own_kind;
    if (const auto* constructor = type->as<TypeConstructor>()) return constructor->own_kind;
    const auto* family = type->as<FamilyApplication>();
    const auto* application = type->as<Application>();
    const Type* kind = family != nullptr        ? family->constructor->own_kind
                       : application != nullptr ? approximate_kind(application->function)
                                                : nullptr;
    for (std::size_t left = family != nullptr ? family->arguments.size() : 1; kind != nullptr && left > 0; --left) {
        const std::optional<Arrow> arrow = as_function(kind);
        kind = arrow ? arrow->result : nullptr;
    }
    return kind;
}

// A tuple may be a type or a constraint, and an unlifted type has the kind of any other.
bool is_kind_of_values(const TypeConstructor& kind) {
    return kind.name.module == "GHC.Types" &&
           (kind.name.text == "Type" || kind.name.text == "Constraint" || kind.name.text == "TYPE");
}

bool are_apart(const Type* first, const Type* second) {
    const Spine left = spine_of(first);
    const Spine right = spine_of(second);
    const auto* left_head = left.head->as<TypeConstructor>();
    const auto* right_head = right.head->as<TypeConstructor>();
    if (left_head == nullptr || right_head == nullptr) return false;
    if (left_head != right_head) return !is_kind_of_values(*left_head) || !is_kind_of_values(*right_head);
    return !std::ranges::equal(left.arguments, right.arguments, std::not_fn(are_apart));
}

void describe_kind_part(const Type* kind, const TypeVariables& variables, std::string& text) {
    kind = resolve(kind);
    const auto* constructor = kind->as<TypeConstructor>();
    const auto variable = std::ranges::find(variables, kind);
    if (const std::optional<Arrow> arrow = as_function(kind)) {
        text += "> ";
        for (const Type* part : {arrow->parameter, arrow->result}) describe_kind_part(part, variables, text);
    } else if (const auto* application = kind->as<Application>()) {
        text += "@ ";
        for (const Type* part : {application->function, application->argument})
            describe_kind_part(part, variables, text);
    } else if (variable != variables.end()) {
        text += "?" + std::to_string(variable - variables.begin()) + " ";
    } else if (constructor != nullptr && constructor->name != ast::type_kind_name()) {
        text += constructor->name.module.str() + " " + constructor->name.text.str() + " ";
    } else {
        text += "* ";
    }
}

}  // namespace

bool kinds_differ(const Type* first, const Type* second) {
    const Type* left = approximate_kind(first);
    const Type* right = left != nullptr ? approximate_kind(second) : nullptr;
    return right != nullptr && left != right && are_apart(left, right);
}

const TypeVariable* make_rigid(Arena& arena, const TypeVariable& variable, const Substitution& others, Level level,
                               const Span& span) {
    const TypeVariable* rigid = make_variable(arena, variable.name, level, span);
    if (variable.own_kind == nullptr) return rigid;
    const Type* kind = others.apply(arena, variable.own_kind);
    if (std::ranges::all_of(free_parts(kind).variables, [](const TypeVariable* part) { return part->level > 0; }))
        rigid->own_kind = kind;
    return rigid;
}

std::string describe_kind(const TypeConstructor& constructor) {
    if (constructor.own_kind == nullptr) return "*";
    std::string text;
    describe_kind_part(constructor.own_kind,
                       constructor.is_poly_kinded ? free_parts(constructor.own_kind).variables : TypeVariables(), text);
    return text;
}

}  // namespace mc::compiler::types
