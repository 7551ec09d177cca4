// Keeps unlifted types out of the places where the runtime expects a pointer to something that may be a thunk.
//
// Types are not known until the module is solved, so the places are noted on the way and judged at the end.
#pragma once

#include "compiler/typecheck/reporter.hpp"

namespace mc::compiler::types {

// A primitive type such as `Int#`, or an unboxed tuple.
bool is_unlifted(const Type* type);

class Lifting {
public:
    enum class Place : std::uint8_t { TypeArgument, TopLevel, Recursive, LazyPattern };

    explicit Lifting(Reporter& reporter) : reporter_(reporter) {}

    // The subject is the variable that is bound, or the function that is instantiated.
    void require_lifted(const Type* type, Place place, const Span& span, std::string_view subject);
    // A variable that is only the final result, as in `error`, may be unlifted: no value of it is ever held.
    // So may one of the kind `TYPE rep` that is also the result of continuations.
    void note_instantiation(const Forall& forall, const Substitution& choices, const Span& span,
                            std::string_view subject);

    void report() const;

private:
    struct Demand {
        const Type* type;
        Place place;
        Span span;
        std::string_view subject;
        const Forall* forall = nullptr;
        const TypeVariable* variable = nullptr;
    };

    Reporter& reporter_;
    std::vector<Demand> demands_;
};

}  // namespace mc::compiler::types
