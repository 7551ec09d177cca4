// The state of the pass. Its methods are filed by the part of the language that they translate.
#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <utility>

#include "compiler/desugar/builder.hpp"
#include "compiler/desugar/desugar.hpp"
#include "compiler/desugar/erasure.hpp"
#include "compiler/desugar/known.hpp"
#include "compiler/typecheck/typed.hpp"

namespace mc::compiler::desugaring {

// Where a pattern or a guard goes when it fails.
struct Failure {
    core::Expression* attempt;
    bool is_used = false;
};

// Writes code that may fail. It is called at most once, when the variables that it can see have their atoms.
using Fallible = std::function<core::Expression*(Failure&)>;
// Likewise, for code that cannot.
using Continuation = std::function<core::Expression*()>;

struct MatchRow {
    std::span<const typed::Pattern* const> patterns;
    Fallible body;
};

// A value to be matched, which need not be an atom.
struct Scrutinee {
    core::Expression* value;
    const types::Type* type;
};

using SourceVariables = std::vector<const typed::Variable*>;
using LocalBindings = std::vector<core::LocalBinding>;

class Desugarer {
public:
    Desugarer(const typed::Module& module, types::Environment& environment, const DesugarOptions& options, Arena& arena,
              Diagnostics& diagnostics);

    core::Module run();

private:
    friend class Matcher;

    // What surrounds the expression in hand, as far as cost centres care.
    struct Place {
        std::size_t entry_depth = 0;
        Symbol path;                // The labels of those entries, joined by dots.
        bool is_in_lambda = false;  // Abstractions over dictionaries do not count.
        bool is_inlined = false;    // In a binding with an INLINE pragma.
    };

    // desugar.cpp
    void define(const typed::Binding& binding);
    void define_pattern(const typed::Binding& binding);
    core::Expression* fresh_atom(const types::Type* type, Symbol name = Symbol(), bool is_dictionary = false);
    core::Expression* declare(const typed::Variable* variable);
    const types::DataConstructor* known_constructor(const Name& name);

    // expression.cpp
    core::Expression* expression(const typed::Expression& source);
    core::Expression* translate(const typed::Local& local, const typed::Expression& source);
    core::Expression* translate(const typed::Global& global, const typed::Expression& source);
    core::Expression* translate(const typed::Constructor& use, const typed::Expression& source);
    core::Expression* translate(const typed::Apply& apply, const typed::Expression& source);
    core::Expression* translate(const typed::Lambda& lambda, const typed::Expression& source);
    core::Expression* translate(const typed::Let& let, const typed::Expression& source);
    core::Expression* translate(const typed::List& list, const typed::Expression& source);
    core::Expression* application(const typed::Expression& head, Expressions arguments, const core::Type& type);
    core::Expression* nil();
    core::Expression* cons(core::Expression* head, core::Expression* tail);

    // literal.cpp
    core::Expression* translate(const typed::Literal& literal, const typed::Expression& source);
    core::Expression* unboxed_literal(const typed::Literal& literal, const types::Type* type);
    core::Expression* boxed_literal(const typed::Literal& literal, const types::DataConstructor* box);
    core::Expression* string_literal(const std::string& text);
    core::Expression* rational_literal(const typed::Literal& literal, const typed::Expression& source);
    const types::DataConstructor* box_of(const typed::Literal& literal, const types::Type* type);
    const typed::Pattern* expand_literal(const typed::Pattern& pattern);
    core::Expression* compare_with_literal(core::Expression* atom, const typed::Pattern& pattern,
                                           core::Expression* if_equal, core::Expression* otherwise);

    // clauses.cpp
    core::Expression* translate(const typed::Match& match, const typed::Expression& source);
    core::Expression* clause_body(const typed::Clause& clause, Failure& failure);
    core::Expression* guarded(std::span<const typed::Qualifier> guards, Failure& failure, const Continuation& body);
    core::Expression* branch(core::Expression* condition, core::Expression* if_true, core::Expression* if_false);
    bool is_always_true(const typed::Expression& condition) const;
    core::Expression* attempt(const core::Type& type, const Fallible& body, const Continuation& fallback);
    core::Expression* first_of(std::size_t count, Failure& failure,
                               const std::function<core::Expression*(std::size_t, Failure&)>& alternative);
    core::Expression* fail(Failure& failure);
    core::Expression* match_error(const Span& span, const std::string& what, const core::Type& type);

    // match.cpp
    core::Expression* match(std::span<const Scrutinee> scrutinees, std::span<const MatchRow> rows, Failure& failure);
    core::Expression* match_one(const Scrutinee& scrutinee, const typed::Pattern* pattern, Failure& failure,
                                const Continuation& body);

    // bindings.cpp
    core::Expression* with_bindings(std::span<const typed::BindingGroup> groups, const core::Type& type,
                                    const Continuation& body);
    core::Expression* with_strict_group(const typed::BindingGroup& group, const core::Type& type,
                                        const Continuation& body);
    void declare_lazily(const typed::Pattern& pattern);
    void declare_group(const typed::BindingGroup& group);
    void define_lazily(const typed::Binding& binding, LocalBindings& bindings);
    void select_locally(const typed::Pattern& pattern, core::Expression* value, const Span& span,
                        LocalBindings& bindings);
    Expressions selectors(const typed::Pattern& pattern, core::Expression* value, const Span& span,
                          const std::function<core::Expression*(core::Expression*)>& share);
    core::Expression* insist(const typed::Pattern& pattern, core::Expression* value, const Span& span,
                             const core::Type& type, const Continuation& body);
    core::Expression* right_hand_side(const typed::Binding& binding);
    bool is_strict(const typed::Binding& binding);
    bool check_lifted(const typed::Variable& variable, const Span& span, std::string_view binder);

    // comprehension.cpp
    core::Expression* translate(const typed::Comprehension& comprehension, const typed::Expression& source);
    core::Expression* qualified(std::span<const typed::Qualifier> qualifiers, const typed::Expression& item,
                                core::Expression* rest);
    using Iteration = std::function<core::Expression*(core::Expression* element, core::Expression* rest)>;
    core::Expression* list_loop(const typed::Qualifier& generator, core::Expression* rest, const Iteration& iteration);
    core::Expression* counting_loop(const typed::Apply& range, core::Expression* rest, const Iteration& iteration);
    const typed::Apply* as_int_range(const typed::Expression& list);

    // cost_centres.cpp
    core::Expression* translate(const typed::Entry& entry, const typed::Expression& source);
    const core::CostCentre* enter(const typed::Entry& entry, const Span& span);
    core::RunsOn runs_on(const typed::Lambda& lambda, const core::Expression& body) const;

    // foreign.cpp
    void define_primitive(const typed::Foreign& foreign);
    void define_link(const typed::Foreign& foreign);
    void define_c_import(const typed::Foreign& foreign);
    void define_c_export(const typed::ForeignExport& exported);
    core::Expression* after_exports(core::Expression* main);
    // The code of a name of GHC.Prim that has no definition, because it depends on its type. Null for any other.
    core::Expression* built_in(const Name& name, const typed::Expression& use);

    const typed::Module& source_;
    types::Environment& environment_;
    const DesugarOptions& options_;
    Arena& arena_;
    Diagnostics& diagnostics_;
    Builder out_;
    Erasure erase_;
    const Known known_;
    core::Module module_;
    Place place_;
    Span match_span_;  // Of the innermost Match, which a lazy pattern blames when it fails.
    std::unordered_map<const typed::Variable*, core::Expression*> atoms_;  // See Note [Atoms].
};

core::Inlining erase_inlining(typed::Inlining inlining);

}  // namespace mc::compiler::desugaring
