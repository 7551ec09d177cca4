#include "compiler/typecheck/type.hpp"

#include <algorithm>
#include "compiler/typecheck/families.hpp"
#include "compiler/typecheck/type_kinds.hpp"

namespace mc::compiler::types {
namespace {

class FreePartCollector {
public:
    void collect(const Type* type) {
        type = resolve(type);
        if (type->is_ground || type->visit == visit_) return;
        type->visit = visit_;
        if (const auto* application = type->as<Application>()) {
            collect(application->function);
            collect(application->argument);
        } else if (const auto* variable = type->as<TypeVariable>()) {
            parts_.variables.push_back(variable);
        } else if (const auto* unknown = type->as<Unknown>()) {
            parts_.unknowns.push_back(unknown);
        } else if (const auto* forall = type->as<Forall>()) {
            for (const TypeVariable* bound : forall->variables) bound->visit = visit_;
            for (const Type* predicate : forall->context) collect(predicate);
            collect(forall->body);
        } else if (const auto* family = type->as<FamilyApplication>()) {
            for (const Type* argument : family->arguments) collect(argument);
        }
    }

    FreeParts take() { return std::move(parts_); }

private:
    std::uint32_t visit_ = next_visit();
    FreeParts parts_;
};

}  // namespace

std::uint32_t next_visit() {
    static std::uint32_t last = 0;
    return ++last;
}

const Type* follow_solutions(const Type* type) {
    const Type* end = type;
    while (end->kind == Type::Kind::Unknown && end->as<Unknown>()->solution != nullptr) {
        end = end->as<Unknown>()->solution;
    }
    // Shortening the chain keeps a long run of operators linear.
    while (type != end) type = std::exchange(type->as<Unknown>()->solution, end);
    return end;
}

const Type* resolve(const Type* type) {
    for (;;) {
        type = follow_solutions(type);
        if (const auto* alias = type->as<Alias>()) {
            type = alias->expansion;
        } else if (const auto* variable = type->as<TypeVariable>();
                   variable != nullptr && variable->refinement != nullptr) {
            type = variable->refinement;
        } else if (const Type* reduct =
                       type->kind == Type::Kind::Family ? reduce(*type->as<FamilyApplication>()) : nullptr) {
            type = reduct;
        } else {
            return type;
        }
    }
}

Spine spine_of(const Type* type) {
    Spine spine{resolve(type), {}};
    while (const auto* application = spine.head->as<Application>()) {
        spine.arguments.push_back(application->argument);
        spine.head = resolve(application->function);
    }
    std::reverse(spine.arguments.begin(), spine.arguments.end());
    return spine;
}

const Type* head_of(const Type* type) {
    type = resolve(type);
    while (const auto* application = type->as<Application>()) type = resolve(application->function);
    return type;
}

std::optional<Arrow> as_function(const Type* type) {
    const auto* outer = resolve(type)->as<Application>();
    const auto* inner = outer != nullptr ? resolve(outer->function)->as<Application>() : nullptr;
    const auto* head = inner != nullptr ? resolve(inner->function)->as<TypeConstructor>() : nullptr;
    if (head == nullptr || head->sort != TypeConstructor::Sort::Function) return std::nullopt;
    return Arrow{inner->argument, outer->argument};
}

const Type* under_foralls(const Type* type) {
    type = resolve(type);
    while (const auto* forall = type->as<Forall>()) type = resolve(forall->body);
    return type;
}

const TypeVariable* make_variable(Arena& arena, const Name& name, Level level, Span span) {
    return arena.make<TypeVariable>(Type{Type::Kind::Variable}, name, level, span);
}

const Type* make_application(Arena& arena, const Type* function, const Type* argument) {
    function = follow_solutions(function);
    argument = follow_solutions(argument);
    const Type base{Type::Kind::Application, function->is_ground && argument->is_ground};
    return arena.make<Application>(base, function, argument);
}

const Type* make_application(Arena& arena, const Type* function, std::span<const Type* const> arguments) {
    for (const Type* argument : arguments) function = make_application(arena, function, argument);
    return function;
}

const Type* make_alias(Arena& arena, const Type* written, const Type* expansion) {
    return arena.make<Alias>(Type{Type::Kind::Alias, written->is_ground && expansion->is_ground}, written, expansion);
}

const Type* make_family_application(Arena& arena, const TypeConstructor* family, Types arguments, std::uint32_t depth) {
    return arena.make<FamilyApplication>(Type{Type::Kind::Family}, family, std::move(arguments), depth);
}

const Type* make_forall(Arena& arena, TypeVariables variables, Types context, const Type* body) {
    if (variables.empty() && context.empty()) return body;
    return arena.make<Forall>(Type{Type::Kind::Forall}, std::move(variables), std::move(context), body);
}

Substitution::Substitution(const TypeVariables& variables, const Types& types) {
    const std::size_t count = std::min(variables.size(), types.size());
    pairs_.reserve(count);
    for (std::size_t index = 0; index < count; ++index) bind(variables[index], types[index]);
}

const Type* Substitution::find(const TypeVariable* variable) const {
    for (const auto& [bound, type] : pairs_) {
        if (bound == variable) return type;
    }
    return nullptr;
}

const Type* Substitution::apply(Arena& arena, const Type* type) const {
    if (type->is_ground || (pairs_.empty() && depth_ == 0)) return type;
    const Type* node = follow_solutions(type);
    if (const auto* variable = node->as<TypeVariable>()) {
        const Type* replacement = find(variable);
        return replacement != nullptr ? replacement : type;
    }
    if (const auto* application = node->as<Application>()) {
        const Type* function = apply(arena, application->function);
        const Type* argument = apply(arena, application->argument);
        const bool is_unchanged = function == application->function && argument == application->argument;
        return is_unchanged ? type : make_application(arena, function, argument);
    }
    if (const auto* alias = node->as<Alias>()) {
        const Type* written = apply(arena, alias->written);
        return written == alias->written && depth_ == 0 ? type
                                                        : make_alias(arena, written, apply(arena, alias->expansion));
    }
    if (const auto* family = node->as<FamilyApplication>()) {
        Types arguments = apply(arena, family->arguments);
        if (arguments == family->arguments && depth_ == 0) return type;
        return make_family_application(arena, family->constructor, std::move(arguments), depth_);
    }
    if (const auto* forall = node->as<Forall>()) {
        // A synonym's Forall can come to be inside a copy of itself.
        Substitution free = *this;
        std::erase_if(free.pairs_, [&](const auto& pair) {
            return std::find(forall->variables.begin(), forall->variables.end(), pair.first) != forall->variables.end();
        });
        return make_forall(arena, forall->variables, free.apply(arena, forall->context),
                           free.apply(arena, forall->body));
    }
    return type;
}

Types Substitution::apply(Arena& arena, const Types& types) const {
    Types results;
    results.reserve(types.size());
    for (const Type* type : types) results.push_back(apply(arena, type));
    return results;
}

FreeParts free_parts(std::span<const Type* const> types) {
    FreePartCollector collector;
    for (const Type* type : types) collector.collect(type);
    return collector.take();
}

bool mentions(const Type* type, const TypeVariable* variable) {
    const TypeVariables variables = free_parts(type).variables;
    return std::find(variables.begin(), variables.end(), variable) != variables.end();
}

bool same_type(const Type* left, const Type* right) {
    left = resolve(left);
    right = resolve(right);
    if (left == right) return true;
    if (const auto* family = left->as<FamilyApplication>()) {
        const auto* other = right->as<FamilyApplication>();
        return other != nullptr && family->constructor == other->constructor &&
               std::ranges::equal(family->arguments, other->arguments, same_type);
    }
    const auto* first = left->as<Application>();
    const auto* second = right->as<Application>();
    return first != nullptr && second != nullptr && same_type(first->function, second->function) &&
           same_type(first->argument, second->argument);
}

std::size_t hash_type(const Type* type) {
    type = resolve(type);
    if (const auto* family = type->as<FamilyApplication>()) type = family->constructor;
    const auto* application = type->as<Application>();
    if (application == nullptr) return std::hash<const Type*>()(type);
    return hash_type(application->function) * 1000003 + hash_type(application->argument) * 31;
}

const FamilyApplication* find_family(const Type* type, const std::function<bool(const FamilyApplication&)>& test) {
    type = under_foralls(type);
    if (type->is_ground) return nullptr;
    Types parts;
    if (const auto* application = type->as<Application>()) parts = {application->function, application->argument};
    if (const auto* family = type->as<FamilyApplication>()) {
        if (test(*family)) return family;
        parts = family->arguments;
    }
    for (const Type* part : parts) {
        if (const FamilyApplication* found = find_family(part, test)) return found;
    }
    return nullptr;
}

bool match_type(const Type* pattern, const Type* target, Substitution& bindings) {
    pattern = resolve(pattern);
    if (const auto* variable = pattern->as<TypeVariable>()) {
        if (const Type* earlier = bindings.find(variable)) return same_type(earlier, target);
        if (kinds_differ(variable, target)) return false;
        bindings.bind(variable, target);
        return true;
    }
    target = resolve(target);
    const auto* first = pattern->as<Application>();
    const auto* second = target->as<Application>();
    if (first == nullptr || second == nullptr) return pattern == target;
    return match_type(first->function, second->function, bindings) &&
           match_type(first->argument, second->argument, bindings);
}

}  // namespace mc::compiler::types
