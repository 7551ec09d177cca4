// Makes loops. A function whose only recursion is a loop can then be inlined.
#include "compiler/anf/builder.hpp"
#include "compiler/anf/walk.hpp"
#include "compiler/optimise/passes.hpp"

namespace mc::compiler::optimise {

using namespace anf;

namespace {

bool make_loop(Object& function, Atom self, Arena& arena) {
    if (function.kind != Object::Kind::Function) return false;
    std::vector<Operation*> calls;
    for_each_exit(function.body, [&](Term& exit) {
        Operation& call = exit.operation;
        const bool is_exact = call.kind == Operation::Kind::Apply && call.operands.front() == self &&
                              std::equal(call.operands.begin() + 1, call.operands.end(), function.parameters.begin(),
                                         function.parameters.end(), fits);
        if (is_exact) calls.push_back(&call);
    });
    if (calls.empty()) return false;

    Builder out(arena, &function.body);
    Variable* label = out.block(function.parameters);
    label->object->parameters.push_back(function.caller_stack);
    label->object->body = function.body;
    for (Operation* call : calls) {
        call->kind = Operation::Kind::Jump;
        call->operands.front() = label;
        call->operands.push_back(std::exchange(call->stack, Atom()));
    }
    function.parameters = out.variables_like(function.parameters);
    function.caller_stack = out.stack_variable();
    std::vector<Atom> arguments = atoms_of(function.parameters);
    arguments.emplace_back(function.caller_stack);
    out.let({label}, true);
    out.tail(jumping(label, arguments));
    return true;
}

}  // namespace

bool make_loops(Definition& definition, Object& object, Arena& arena) {
    bool changed = make_loop(object, &definition, arena);
    for_each_step(object.body, [&](Term& step) {
        for (Variable* member : step.variables) {
            if (step.is_recursive) changed |= make_loop(*member->object, member, arena);
        }
    });
    return changed;
}

}  // namespace mc::compiler::optimise
