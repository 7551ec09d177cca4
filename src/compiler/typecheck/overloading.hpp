// The places in the typed tree that wait for evidence, and their completion once the module is solved.
//
// Note [Placing dictionaries]
// A dictionary that an instance builds from others is bound once, just inside the innermost abstraction that supplies
// one of its ingredients, or at the top level if none does. So a loop does not build it again at each turn. A function
// that calls itself with its own dictionaries would still pass through its abstraction each time, so if anything is
// bound there, the calls go to a local copy inside:
//     f = \d -> let d' = instance d; f' = \x -> ... f' ... in f'
// A local function that is always given the same dictionaries does not abstract over them at all.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "compiler/typecheck/builder.hpp"
#include "compiler/typecheck/constraint.hpp"

namespace mc::compiler::types {

// A literal whose type was not known to be primitive when it was met.
struct OverloadedLiteral {
    typed::Literal literal;
    const Type* type = nullptr;
    Evidence* conversion = nullptr;  // Num, Fractional or IsString.
    Evidence* negation = nullptr;    // Num, if the literal is negative.
};

// A binding whose value is an abstraction over the parameters of `scope`.
struct OverloadedBinding {
    typed::Binding* binding;
    Scope* scope;
    bool is_function;
    bool is_inferred;
};

class Overloading {
public:
    Overloading(Environment& environment, const Known& known, Builder& builder, typed::Module& module)
        : environment_(environment), known_(known), builder_(builder), module_(module) {}

    // Makes `node` into `function dictionaries... arguments...`.
    void pass(typed::Expression* node, typed::Expression* function, std::vector<Evidence*> dictionaries,
              Expressions arguments = {});
    typed::Expression* apply(typed::Expression* function, std::vector<Evidence*> dictionaries, const Type* type);
    // A method of the evidence's class, applied to arguments.
    typed::Expression* call_method(std::string_view method, Evidence* evidence, Expressions arguments, const Type* type,
                                   const Span& span);

    typed::Expression* literal(OverloadedLiteral literal, const Span& span);
    typed::Pattern* literal_pattern(OverloadedLiteral literal, Evidence* equality, const Span& span);

    // Inner bindings first, and each before its users.
    void note_binding(const OverloadedBinding& binding) { bindings_.push_back(binding); }

    // All the evidence must be solved.
    void complete();

private:
    struct Call {
        typed::Expression* node;
        std::vector<Evidence*> dictionaries;
    };

    struct LiteralUse {
        OverloadedLiteral value;
        typed::Expression* expression;
        typed::Pattern* pattern;
        Evidence* equality;
    };

    struct Dictionary {
        typed::Expression* expression;
        Scope* home;  // The innermost scope that it needs, if any.
        bool is_movable = true;
    };

    // overloading.cpp
    void complete_literal(const LiteralUse& use);
    const Type* primitive_type(const OverloadedLiteral& value) const;
    typed::Expression* convert_literal(const OverloadedLiteral& value, const Span& span);
    void complete_application(const Call& application);
    void drop_constant_abstraction(const OverloadedBinding& overloaded);
    void tie_recursion(const OverloadedBinding& overloaded);

    // dictionaries.cpp
    Dictionary dictionary(Evidence* evidence);
    Dictionary composite_dictionary(Evidence& evidence);
    Dictionary recursive_dictionary(Evidence& evidence);
    Dictionary abstracted_dictionary(const Evidence& evidence);
    typed::Expression* construct(const Evidence& evidence, Expressions arguments);
    typed::Expression* construct_type_rep(const Evidence& evidence, const Expressions& parts);
    typed::Expression* construct_call_stack(const Evidence& evidence, const Expressions& caller);
    typed::Expression* bind_dictionary(typed::Expression* value, Scope* home);

    Environment& environment_;
    const Known& known_;
    Builder& builder_;
    typed::Module& module_;

    std::deque<Call> applications_;
    std::vector<LiteralUse> literals_;
    std::vector<OverloadedBinding> bindings_;
    std::unordered_map<Name, std::vector<Call*>> uses_;

    // By what is applied to which dictionaries.
    std::map<std::vector<const void*>, Dictionary> built_;
    std::unordered_map<const Evidence*, const typed::Variable*> being_built_;
    std::vector<Scope*> homes_;
};

}  // namespace mc::compiler::types
