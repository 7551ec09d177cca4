// Definitions that the optimiser makes from others. Each is named for how it was made, so it is made only once.
#pragma once

#include <span>
#include <string>

#include "compiler/anf/program.hpp"

namespace mc::compiler::optimise {

// One that has no source yet, whose name starts with `how`.
anf::Definition& new_part_of(anf::Definition& whole, const std::string& how, anf::Program& program);

bool is_dictionary(anf::Atom atom, anf::Program& program);

// `function`, which is `original`'s, given its first arguments. If those are all of them and it is no instance, the
// result takes one unused word, so that no sharing is added. Null past the limits on specialising.
anf::Definition* specialised(anf::Definition& original, const anf::Object& function,
                             std::span<const anf::Atom> dictionaries, anf::Program& program);

// `\arguments stack extras -> (function arguments) extras`, with the extras applied on `stack`.
anf::Object* with_more_parameters(const anf::Object& function, std::span<const anf::Atom> extras, Arena& arena);
anf::Definition* raised(anf::Definition& original, const anf::Object& function, std::span<const anf::Atom> extras,
                        anf::Program& program);

// `main` as a function of the state token. It must be run at most once.
anf::Definition& run_once(anf::Definition& action, anf::Program& program);

// For a thunk that only allocates, gives its result as a static object, and makes definitions of the parts.
anf::Object* lay_out_statically(anf::Definition& definition, anf::Object* thunk, anf::Program& program);

}  // namespace mc::compiler::optimise
