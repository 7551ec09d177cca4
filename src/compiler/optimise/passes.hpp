// The rewrites of one definition's object, a file to each. Those that give a bool say whether they changed anything.
#pragma once

#include "compiler/anf/program.hpp"

namespace mc::compiler::optimise {

class Optimiser;

// An exploring sweep inlines, and leaves blocks that only a tidying sweep puts back.
enum class Sweep : std::uint8_t { Exploring, Tidying };

// Needs fresh occurrences.
bool simplify(anf::Definition& definition, anf::Object& object, Optimiser& optimiser, Sweep sweep);

// Gives each local function whose result is applied a `raised` twin, which takes those arguments too.
bool raise_arities(anf::Object& object, Arena& arena);
void forget_raised(anf::Object& object);

// Turns a function's tail calls of itself into jumps.
bool make_loops(anf::Definition& definition, anf::Object& object, Arena& arena);

// Removes parameters and stack changes that every call makes the same.
bool remove_invariants(anf::Object& object, Arena& arena);

// Sets `is_strict`, `is_demanded` and `diverges`; the first two only if `may_reorder`.
bool analyse_demands(const anf::Definition& definition, anf::Object& object, bool may_reorder);

// A worker takes strict arguments unboxed and omits unused ones. Its wrapper keeps the old name, and is inlined.
bool split_local_workers(anf::Object& object, Arena& arena);
// Gives the wrapper, or `function` if a worker would gain nothing.
anf::Object* split_off_worker(anf::Definition& definition, anf::Object* function, anf::Program& program);

void lift_closed_functions(anf::Definition& definition, anf::Object& object, anf::Program& program);

// Moves each allocation into the branches that need it.
anf::Object* sink_allocations(anf::Object& object, Arena& arena);

}  // namespace mc::compiler::optimise
