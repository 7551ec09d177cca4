// A local function that captures nothing becomes a definition, and so is never allocated.
#include "compiler/anf/copy.hpp"
#include "compiler/anf/liveness.hpp"
#include "compiler/anf/occurrences.hpp"
#include "compiler/anf/walk.hpp"
#include "compiler/optimise/derived.hpp"
#include "compiler/optimise/passes.hpp"

namespace mc::compiler::optimise {

using namespace anf;

void lift_closed_functions(Definition& definition, Object& object, Program& program) {
    Liveness liveness;
    Substitution lifted;
    std::vector<std::pair<Definition*, Object*>> parts;
    for_each_step(object.body, [&](Term& step) {
        const auto is_static = [&](Variable* free) {
            return lifted.contains(free) ||
                   std::find(step.variables.begin(), step.variables.end(), free) != step.variables.end();
        };
        const auto is_closed = [&](const Variable* member) {
            if (member->object->kind != Object::Kind::Function) return false;
            const VariableSet& free = liveness.free_variables(*member->object);
            return std::all_of(free.begin(), free.end(), is_static);
        };
        if (step.kind != Term::Kind::Let || !std::all_of(step.variables.begin(), step.variables.end(), is_closed))
            return;
        for (Variable* member : step.variables) {
            Definition& part = new_part_of(definition, member->name.str(), program);
            part.is_recursive = step.is_recursive;
            lifted[member] = parts.emplace_back(&part, member->object).first;
        }
    });
    if (parts.empty()) return;

    for_each_step(object.body, [&](Term& step) {
        for_each_atom(step, [&](Atom& atom) {
            if (const auto found = lifted.find(atom.variable()); found != lifted.end()) atom = found->second;
        });
    });
    // Their Lets are now unused, and go.
    analyse_occurrences(object, program.arena());
    for (const auto& [part, function] : parts) {
        function->birth = object.birth;
        analyse_occurrences(*function, program.arena());
        Object* done = sink_allocations(*function, program.arena());
        analyse_occurrences(*done, program.arena());
        part->source = part->object = done;
        part->size = size_of(done->body);
        part->state = Definition::State::Done;
    }
}

}  // namespace mc::compiler::optimise
