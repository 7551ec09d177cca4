#include "compiler/typecheck/instance_lookup.hpp"

#include <algorithm>

#include "compiler/typecheck/unifier.hpp"

namespace mc::compiler::types {
namespace {

const TypeConstructor* first_head(const Types& arguments) {
    return arguments.empty() ? nullptr : head_constructor(arguments.front());
}

void add_instances_with_head(const Class& type_class, const TypeConstructor* head,
                             std::vector<const Instance*>& found) {
    const auto bucket = type_class.instances.find(head);
    if (bucket != type_class.instances.end()) found.insert(found.end(), bucket->second.begin(), bucket->second.end());
}

std::vector<const Instance*> instances_that_may_match(const Class& type_class, const Types& arguments) {
    std::vector<const Instance*> found;
    add_instances_with_head(type_class, nullptr, found);
    if (const TypeConstructor* head = first_head(arguments)) add_instances_with_head(type_class, head, found);
    return found;
}

bool matches_head(const Instance& instance, const Types& arguments) {
    Substitution bindings;
    return instance_matches(instance, arguments, bindings);
}

bool overrides(const Instance& specific, const Instance& general) {
    return (specific.may_overlap || general.may_be_overlapped) && matches_head(general, specific.arguments) &&
           !matches_head(specific, general.arguments);
}

}  // namespace

bool instance_matches(const Instance& instance, const Types& arguments, Substitution& bindings) {
    return std::equal(instance.arguments.begin(), instance.arguments.end(), arguments.begin(), arguments.end(),
                      [&](const Type* pattern, const Type* target) { return match_type(pattern, target, bindings); });
}

std::vector<const Instance*> possible_instances(const Class& type_class, const Types& arguments) {
    std::vector<const Instance*> found;
    if (first_head(arguments) != nullptr) {
        found = instances_that_may_match(type_class, arguments);
    } else {
        for (const auto& [head, bucket] : type_class.instances) found.insert(found.end(), bucket.begin(), bucket.end());
        std::sort(found.begin(), found.end(), [](const Instance* a, const Instance* b) { return a->name < b->name; });
    }
    std::erase_if(found, [&](const Instance* instance) { return !could_unify(instance->arguments, arguments, true); });
    return found;
}

InstanceChoice choose_instance(const Class& type_class, const Types& arguments) {
    std::vector<const Instance*> matching = instances_that_may_match(type_class, arguments);
    const bool has_no_rival = matching.size() == 1 && first_head(arguments) != nullptr;
    std::erase_if(matching, [&](const Instance* instance) { return !matches_head(*instance, arguments); });
    InstanceChoice choice;
    for (const Instance* candidate : matching) {
        const auto is_better = [&](const Instance* other) { return overrides(*other, *candidate); };
        if (std::any_of(matching.begin(), matching.end(), is_better)) continue;
        if (choice.instance == nullptr || choice.instance->is_incoherent) {
            choice.instance = candidate;
        } else if (!candidate->is_incoherent) {
            choice.rivals.push_back(candidate);
        }
    }
    if (choice.instance == nullptr) return choice;
    instance_matches(*choice.instance, arguments, choice.bindings);
    if (has_no_rival || choice.instance->is_incoherent) return choice;
    for (const Instance* other : possible_instances(type_class, arguments)) {
        if (!other->is_incoherent && std::ranges::count(matching, other) == 0) choice.rivals.push_back(other);
    }
    return choice;
}

}  // namespace mc::compiler::types
