#include "compiler/optimise/call_sites.hpp"

#include "compiler/anf/walk.hpp"

namespace mc::compiler::optimise {

using namespace anf;

CallSites::CallSites(Object& object, const Definition* self) {
    for_each_step(object.body, [&](Term& step) {
        for (Variable* variable : step.variables) {
            if (step.kind != Term::Kind::Let || !variable->object->takes_arguments()) continue;
            callees_.push_back(variable);
            uses_[variable->object].let = &step;
        }
        const std::vector<Atom>& operands = step.operation.operands;
        const bool calls =
            step.operation.kind == Operation::Kind::Apply || step.operation.kind == Operation::Kind::Jump;
        for_each_atom(step, [&](const Atom& atom) {
            const bool is_self = self != nullptr && atom.global() == self;
            const Object* callee = is_self ? &object : atom.variable() != nullptr ? atom.variable()->object : nullptr;
            if (callee == nullptr || !callee->takes_arguments()) return;
            if (calls && &atom == &operands.front() && operands.size() > callee->parameters.size()) {
                uses_[callee].calls.push_back(&step);
            } else {
                uses_[callee].escapes = true;
            }
        });
    });
}

}  // namespace mc::compiler::optimise
