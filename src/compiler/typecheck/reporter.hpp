// Words the checker's errors, and hands them over in the order of the source.
#pragma once

#include <set>

#include "compiler/support/diagnostics.hpp"
#include "compiler/typecheck/type_printer.hpp"
#include "compiler/typecheck/unifier.hpp"

namespace mc::compiler::types {

class Reporter {
public:
    explicit Reporter(Symbol module) : module_(module) {}

    Diagnostic& error(Span span, std::string message) { return errors_.error(span, std::move(message)); }
    // These two may be deferred. See Note [Deferred errors].
    Diagnostic& error(const Origin& origin, std::string message);
    Diagnostic& equality_error(Origin origin, std::string message);
    // Adds the lines "in the first argument of...".
    static void describe_site(Diagnostic& error, const Site* site);

    void mismatch(const Type* expected, const Type* actual, const Conflict& conflict, const Origin& origin);
    // A class constraint that no instance or given solves, or that several do.
    void unsolved(const Wanted& wanted);
    void endless_search(const Wanted& wanted, std::uint32_t limit);
    // Reports the message of a `TypeError` in the type. False if it has none.
    bool custom_error(const Type* type, const Origin& origin);

    // Whether an unsolved constraint lacks only a choice of its unknowns.
    static bool is_ambiguous(const Wanted& wanted);
    // Says nothing if there are other errors, which are the likely cause.
    void ambiguities(const std::vector<Wanted>& constraints);

    bool has_errors() const { return errors_.has_errors(); }
    // After one endless search the solver follows no more instances, since a branching one takes exponential time.
    bool has_given_up() const { return has_given_up_; }

    void deliver(Diagnostics& diagnostics) const;

private:
    void suggest_instance(Diagnostic& error, const Wanted& wanted, TypePrinter& printer) const;

    Symbol module_;
    Diagnostics errors_;
    std::set<std::pair<std::uint32_t, std::string>> reported_predicates_;  // With their lines.
    bool has_given_up_ = false;
};

// "1 argument", "2 arguments".
std::string count_of(std::size_t count, const std::string& noun);

}  // namespace mc::compiler::types
