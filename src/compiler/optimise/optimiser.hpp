// Optimises top-level definitions on demand, callees before their callers.
#pragma once

#include <span>
#include <string>
#include <unordered_set>

#include "compiler/anf/program.hpp"

namespace mc::compiler::optimise {

struct Options {
    bool check = false;
    // Evaluating an argument early changes which entries are counted if it raises an exception.
    bool keeps_users_order = false;
};

class Optimiser {
public:
    Optimiser(anf::Program& program, Options options) : program_(program), options_(options) {}

    anf::Program& program() { return program_; }
    // Those that earlier sweeps have done with. See Note [One visit].
    std::vector<anf::Term*>& spare_steps() { return spare_steps_; }

    // The final form.
    const anf::Object& finish(anf::Definition& definition);

    // A form that callers may rely on and inline; null if this is part of the work on that very definition.
    const anf::Object* unfolding(anf::Definition& definition);

    // The definition that this one is only another name for, or else itself.
    anf::Definition& resolve(anf::Definition& definition);

private:
    void optimise(anf::Definition& definition);
    void improve(anf::Definition& definition, anf::Object& object);
    void simplify_fully(anf::Definition& definition, anf::Object& object);
    void tidy(anf::Definition& definition, anf::Object* object);
    void check(const anf::Definition& definition, const anf::Object& object, std::string_view pass) const;

    anf::Program& program_;
    const Options options_;
    std::vector<anf::Term*> spare_steps_;
    std::vector<anf::Definition*> in_progress_;
    // Those that called a definition before it was done, and so get a second go.
    std::unordered_set<const anf::Definition*> incomplete_;
};

}  // namespace mc::compiler::optimise
