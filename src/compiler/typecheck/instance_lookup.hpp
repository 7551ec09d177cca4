// Chooses the instance for a class constraint.
#pragma once

#include "compiler/typecheck/environment.hpp"

namespace mc::compiler::types {

struct InstanceChoice {
    const Instance* instance = nullptr;  // The most specific one that matches, if any matches.
    Substitution bindings;               // For its variables.
    // Others that match and that it does not override, or that would match if more were known of the types.
    std::vector<const Instance*> rivals;
};

InstanceChoice choose_instance(const Class& type_class, const Types& arguments);

// The instances that do match, or could for some choice of the arguments' unknowns and variables.
std::vector<const Instance*> possible_instances(const Class& type_class, const Types& arguments);

// Whether the instance's head can be made into `arguments`.
bool instance_matches(const Instance& instance, const Types& arguments, Substitution& bindings);

}  // namespace mc::compiler::types
