#include "compiler/typecheck/families.hpp"

#include <algorithm>
#include <limits>

#include "compiler/typecheck/environment.hpp"
#include "compiler/typecheck/trial.hpp"
#include "compiler/typecheck/type_literals.hpp"

namespace mc::compiler::types {
namespace {

constexpr std::uint64_t kForGood = std::numeric_limits<std::uint64_t>::max();

// Both are readings of one clock.
struct Stamps {
    std::uint64_t progress = 1;
    std::uint64_t assumptions = kForGood;
};

Stamps& stamps() {
    static Stamps current;
    return current;
}

bool matches_all(const Types& patterns, const Types& arguments, Substitution& bindings) {
    for (std::size_t index = 0; index < std::min(patterns.size(), arguments.size()); ++index) {
        if (!match_type(patterns[index], arguments[index], bindings)) return false;
    }
    return true;
}

// An equation of a closed family applies only if none before it could ever give another result.
const Type* reduce_by_equations(const FamilyApplication& application, const Family& family) {
    for (auto equation = family.equations.begin(); equation != family.equations.end(); ++equation) {
        Substitution bindings;
        if (!matches_all((*equation)->arguments, application.arguments, bindings)) continue;
        const auto stands_in_the_way = [&](const Equation* earlier) {
            return Trial(Trial::Flexible::Everything).unify(earlier->arguments, application.arguments) &&
                   !are_compatible(*earlier, **equation);
        };
        if (family.is_closed && std::any_of(family.equations.begin(), equation, stands_in_the_way)) continue;
        if (application.depth == kDeepestReduction) {
            family.environment->endless_equation = *equation;
            return nullptr;
        }
        bindings.set_depth(application.depth + 1);
        return bindings.apply(family.environment->arena(), (*equation)->result);
    }
    return nullptr;
}

const Type* find_reduct(const FamilyApplication& application) {
    const Family* family = application.constructor->family;
    if (family == nullptr || family->environment->endless_equation != nullptr) return nullptr;
    const Type* reduct = family->equations.empty() ? reduce_built_in(application, *family->environment)
                                                   : reduce_by_equations(application, *family);
    if (reduct != nullptr) return reduct;
    for (const auto& [left, right] : family->assumptions) {
        if (std::ranges::equal(left->arguments, application.arguments, same_type)) return right;
    }
    return nullptr;
}

}  // namespace

const Type* reduce(const FamilyApplication& application) {
    const Stamps now = stamps();
    if (application.reduct != nullptr ? application.stamp == kForGood || application.stamp == now.assumptions
                                      : application.stamp == now.progress)
        return application.reduct;
    // It counts as stuck meanwhile, since the arguments of a given equality may hold it.
    application.reduct = nullptr;
    application.stamp = now.progress;
    application.reduct = find_reduct(application);
    if (application.reduct != nullptr) application.stamp = now.assumptions;
    return application.reduct;
}

void note_progress() { ++stamps().progress; }

void note_assumptions(bool are_any) {
    note_progress();
    stamps().assumptions = are_any ? stamps().progress : kForGood;
}

bool are_compatible(const Equation& first, const Equation& second) {
    Trial trial(Trial::Flexible::Everything);
    return !trial.unify(first.arguments, second.arguments) || trial.agree(first.result, second.result);
}

const TypeConstructor* data_declaration_of(const Spine& type) {
    const auto* head = type.head->as<TypeConstructor>();
    if (head == nullptr || head->sort != TypeConstructor::Sort::DataFamily) return head;
    for (const TypeConstructor* instance : head->family->instances) {
        Substitution bindings;
        if (matches_all(spine_of(instance->instance_head).arguments, type.arguments, bindings)) return instance;
    }
    return nullptr;
}

}  // namespace mc::compiler::types
