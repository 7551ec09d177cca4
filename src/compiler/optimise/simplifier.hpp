// The simplifier: one sweep over a definition, which inlines, picks known branches and folds constants.
// Its bindings are in simplify.cpp, its calls in simplify_calls.cpp and its control flow in simplify_branches.cpp.
//
// Note [One visit]
// Each step of the input is visited at most once, and code is copied before it is inlined in a second place. So
// variables are reused in the output, and what is known of one needs no environment. Once the sweep is over,
// the steps that it visited are dead, and later sweeps use their memory.
//
// Note [Deferred bindings]
// A thunk or function with one use is not written where it is bound, but at that use: inlined if the use evaluates or
// calls it, and allocated otherwise. `resolve` may give such a variable; `value` allocates it first.
#pragma once

#include <deque>
#include <optional>

#include "compiler/anf/builder.hpp"
#include "compiler/optimise/optimiser.hpp"
#include "compiler/optimise/passes.hpp"

namespace mc::compiler::optimise {

class Simplifier {
public:
    Simplifier(anf::Definition& definition, Optimiser& optimiser, Sweep sweep)
        : definition_(definition),
          optimiser_(optimiser),
          out_(optimiser.program().arena(), optimiser.spare_steps()),
          sweep_(sweep) {}

    bool run(anf::Object& object);

private:
    using Atom = anf::Atom;
    using Atoms = std::vector<Atom>;
    using Object = anf::Object;
    using Term = anf::Term;
    using Variable = anf::Variable;

    // What becomes of a term's results.
    struct Continuation {
        enum class Kind : std::uint8_t { Tail, Jump, Bind, Apply };

        Kind kind = Kind::Tail;
        const Continuation* outer = nullptr;
        const Term* step = nullptr;  // The Bind whose variables take them.
        Variable* label = nullptr;
        Atoms arguments{};
        Atom stack{};
        anf::Place place{};
    };

    struct Call {
        Atom head;
        Atoms arguments;
        Atom stack;
        anf::Place place;
    };

    struct Knowledge {
        const Variable* variable = nullptr;
        std::optional<Atom> replacement;
        const anf::Alternative* match = nullptr;
        Variable* target = nullptr;        // A label's counterpart in the output.
        std::size_t tested = SIZE_MAX;     // The parameter that a block does nothing but branch on.
        const Term* definition = nullptr;  // Of a stack.
        bool is_deferred = false;
        bool is_inlinable = false;
    };

    struct Constructed {
        const anf::Constructor* constructor;
        Atoms fields;
    };

    // Knowledge
    Knowledge& about(Variable* variable);
    Knowledge& assume(Variable* variable);  // Until the current scope ends.
    Atom resolve(Atom atom);
    Atom value(Atom atom);
    Atoms values(Atoms atoms);
    bool is_deferred(Atom atom);
    const Object* object_of(Atom atom);
    bool is_evaluated(Atom atom);
    std::optional<Constructed> constructed(Atom atom);
    void alias(Variable* variable, Atom atom);

    // Runs `write` for a term that starts at `hole`, and forgets what it assumed.
    template <class Write>
    void scope(Term*& hole, Write write) {
        Term** const resume = out_.move_to(&hole);
        const std::size_t mark = assumptions_.size();
        write();
        for (; assumptions_.size() > mark; assumptions_.pop_back())
            *assumptions_.back().first = assumptions_.back().second;
        out_.move_to(resume);
    }

    // Bindings and results
    void term(Term* step, const Continuation& then);
    void let(Term& step, const Continuation& then);
    void recursive_let(Term& step);
    bool may_defer(const Object& object, const anf::Occurrence& use);
    bool captures_only_scalars(const Object& thunk);
    void allocate(Variable* variable);
    void closure(Object& object);
    void merge_lambdas(Object& function);
    std::optional<Atom> speculate(Object& thunk);
    void binding(Term& step, const Continuation& then);
    void operation(anf::Operation operation, const Continuation& then);
    void evaluate(Atom atom, anf::Place place, const Continuation& then);
    void primitive(anf::Operation operation, const Continuation& then);
    Atom adopt(Atom birth, Atom caller);
    void deliver(Atoms results, const Continuation& then);
    void write(anf::Operation operation, const Continuation& then);

    // Calls
    void apply(Call call, const Continuation& then);
    const Object* callee_of(Call& call, const Continuation& then);
    bool specialise(Call& call, const Object& function);
    void apply_partially(Call call, const Object& callee, const Continuation& then);
    void call_exactly(Call call, const Object& callee, const Continuation& then);
    Atom raised_callee(const Call& call, const Object& callee, const Continuation& then);
    bool is_inlinable(Atom head, const Object& callee);
    bool is_worth_inlining(const Call& call, const Object& callee, const Continuation& then);
    Object& fresh_copy(const Object& object);
    Object& copy_for(const Call& call, const Object& callee);
    void enter(Object& function, const Call& call, const Continuation& then);
    void write_call(Call call, const Continuation& then);

    // Control flow
    const Continuation& shareable(const Continuation& then);
    void blocks(Term& step, const Continuation& then);
    Variable* declare_block(Variable* label);
    void define_block(Variable* label, const Continuation& then);
    bool split_block(Variable* label, const Continuation& then);
    void jump(Variable* label, Atoms arguments, const Continuation& then);
    void branch(Term& step, const Continuation& then);
    bool take_known_branch(Term& step, Atom subject, const Continuation& then);

    anf::Definition& definition_;
    Optimiser& optimiser_;
    anf::Builder out_;
    const Sweep sweep_;
    const Continuation tail_{};
    std::deque<Knowledge> knowledge_;
    std::vector<std::pair<Knowledge*, Knowledge>> assumptions_;
    std::deque<Continuation> shared_;
    std::vector<Term*> visited_;
    std::int64_t inlining_budget_ = 0;
    std::size_t changes_ = 0;
};

}  // namespace mc::compiler::optimise
