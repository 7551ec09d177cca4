// The walk over a module's bindings, which generates constraints and builds the typed tree as it goes.
//
// Note [Checking and inferring]
// There is one judgement: `check` an expression against a type with no Forall at its top. To infer is to check against
// a hole, an unknown that may be solved by a type with Foralls inside. Ordinary unknowns are only under
// ImpredicativeTypes, and polymorphism of higher rank comes only from signatures. A Forall is opened by `abstract`
// where a value of it is made, and by `instantiate` where one is used.
#pragma once

#include <deque>
#include <functional>
#include <limits>

#include "compiler/typecheck/binding_order.hpp"
#include "compiler/typecheck/declarations.hpp"
#include "compiler/typecheck/lifting.hpp"
#include "compiler/typecheck/overloading.hpp"

namespace mc::compiler::types {

class Checker {
public:
    Checker(const ast::Module& module, Environment& environment, Arena& arena);

    typed::Module run(Diagnostics& diagnostics);

private:
    using Cause = Origin::Cause;
    using BodyChecker = std::function<typed::Expression*(const Type* expected)>;

    // Adds to the description of where errors are, for as long as it lives.
    class SiteGuard {
    public:
        SiteGuard(Checker& checker, Site::Kind kind, std::string_view subject = {}, std::size_t position = 0)
            : checker_(checker) {
            checker.site_ = checker.arena_.make<Site>(kind, subject, position, checker.site_);
        }
        SiteGuard(const SiteGuard&) = delete;
        SiteGuard& operator=(const SiteGuard&) = delete;
        ~SiteGuard() { checker_.site_ = checker_.site_->parent; }

    private:
        Checker& checker_;
    };

    // Whether the source may mention the variables of a type that is being opened.
    enum class Naming : std::uint8_t { Anonymous, Scoped };

    struct Abstraction {
        typed::Expression* expression;
        Scope* scope;  // That of the outermost Forall; null if there is none.
    };

    // A scope in which a Forall's variables are rigid and its context is given.
    struct Opening {
        Scope* scope;
        Substitution rigid;
        Variables dictionaries;
    };

    // What the patterns being checked are part of.
    enum class PatternUse : std::uint8_t { Match, LazyMatch, Binding };

    // A constructor as a pattern sees it.
    struct OpenedConstructor {
        Variables dictionaries;
        Types fields;
    };

    // A function with its equations, a lambda or a `\case`.
    struct Function {
        std::span<const ast::Clause> clauses;
        std::size_t arity;
        typed::Lambda::Origin origin;
        Span span;
        const ast::Binder* binder = nullptr;
        std::string_view description = {};  // For want of a binder.
    };

    // Bindings without signatures whose types are being inferred together.
    struct InferredGroup {
        Scope* current = nullptr;  // That of the binding being checked.
        // Their uses of each other, which must pass dictionaries on if the group turns out to be overloaded.
        std::vector<std::pair<typed::Expression*, Scope*>> uses;
    };

    struct BoundVariable {
        typed::Variable* variable = nullptr;
        InferredGroup* group = nullptr;  // While its type is being inferred.
        const Type* inferred = nullptr;  // Its type within that group, before generalisation.
        std::uint32_t open_number = 0;   // Zero if it is closed. See Note [Closed bindings] in check_binding.cpp.
    };

    // One step of an application: a value or a type.
    struct Argument {
        const ast::Expression* value;
        const ast::Type* type;
        Span span;  // Of the application up to here.
    };

    // typecheck.cpp
    void check_values(const std::vector<DeclaredInstance>& instances);
    void declare_foreign(const ast::ForeignDeclaration& foreign);
    void check_main();
    void fill_absent_slots();
    typed::Expression* absent_value(const Type* type);
    DefaultingRules defaulting_rules();
    void export_values();
    Origin origin(Cause cause, const Span& span, std::string_view subject = {}) const;
    Diagnostic& error(const Span& span, std::string message);
    void expect(const Type* expected, const Type* actual, const Span& span, Cause cause = Cause::Expression);
    Evidence* require(const TypeConstructor* type_class, const Type* type, Cause cause, const Span& span);

    // deferred_errors.cpp
    typed::Expression* check_deferring(const Type* expected, const BodyChecker& check_body);
    void raise_deferred_errors();

    // boot.cpp
    void check_boot_file(const std::vector<DeclaredInstance>& instances);
    void check_promises();

    // polymorphism.cpp
    Opening open(const TypeVariables& variables, const Types& context, Naming naming);
    Opening open_instance(const Instance& instance, Naming naming);
    typed::Expression* close(Opening opening, typed::Expression* body, const Type* type, const Span& span);
    Abstraction abstract(const Type* type, Naming naming, const Span& span, const BodyChecker& check_body);
    Substitution fresh_unknowns(const TypeVariables& variables);
    typed::Expression* instantiate(typed::Expression* value, const Origin& use, std::span<const Argument> types = {});
    typed::Expression* subsume(typed::Expression* value, const Type* expected, const Origin& use);
    typed::Expression* check_polymorphic(const ast::Expression& expression, const Type* expected);
    std::optional<Arrow> split_function(const Type* type, const Span& span);
    Types split_constructor(const TypeConstructor* constructor, std::size_t arity, const Type* type,
                            const Origin& origin);

    // check_application.cpp
    typed::Expression* check_application(const ast::Expression& expression, const Type* expected);
    typed::Expression* apply_arguments(const ast::Expression& head, std::span<const Argument> arguments,
                                       const Type* expected, const Span& span);
    typed::Expression* infer_head(const ast::Expression& head);
    typed::Expression* infer_variable(const ast::Ident& name);
    typed::Expression* infer_implicit(const ast::Ident& name);
    const DataConstructor& constructor_named(const ast::Ident& name);
    typed::Expression* check_right_section(const ast::RightSection& section, const Type* expected);

    // check_expression.cpp
    typed::Expression* check(const ast::Expression& expression, const Type* expected);
    typed::Expression* check_form(const ast::Expression& expression, const Type* expected);
    typed::Expression* infer(const ast::Expression& expression) { return check(expression, solver_.hole()); }
    typed::Expression* check_condition(const ast::Expression& condition);
    typed::Expression* check_if(const ast::If& choice, const Type* expected);
    typed::Expression* check_tuple(const ast::Tuple& tuple, const Type* expected);
    typed::Expression* check_list(const ast::List& list, const Type* expected);
    typed::Expression* check_range(const ast::Range& range, const Type* expected);
    const Type* element_of(const Type* list, const Span& span, Cause cause = Cause::Expression);

    // check_literal.cpp
    typed::Expression* check_literal(const ast::Literal& literal, const Type* expected, const Span& span);
    typed::Expression* check_negation(const ast::Negation& negation, const Type* expected);
    typed::Pattern* check_literal_pattern(const ast::Literal& literal, const Type* expected, const Span& span);
    typed::Pattern* check_successor_pattern(const ast::NPlusKPattern& pattern, const Type* expected, PatternUse use);
    const Type* plain_literal_type(const ast::Literal& literal, const Type* expected) const;
    OverloadedLiteral overload(const ast::Literal& literal, const Type* type, const Span& span);

    // check_record.cpp
    typed::Expression* check_construction(const ast::RecordConstruction& record, const Type* expected);
    typed::Expression* check_update(const ast::RecordUpdate& written_update, const Type* expected);
    std::vector<const DataConstructor*> updated_constructors(const ast::RecordUpdate& update);
    typed::Clause updating_clause(const DataConstructor& constructor, const ast::RecordUpdate& update,
                                  const Expressions& values, const Type* record, const Type* expected);

    // duplicate_fields.cpp
    const ast::Expression& choose_selector(const ast::Expression& head, std::span<const Argument> arguments,
                                           const Type* expected);
    ast::RecordUpdate choose_fields(ast::RecordUpdate update, const Type* expected);
    Name choose_field(const ast::Ident& label, const std::vector<Name>& fields, const Type* record);
    const Type* annotation_of(const ast::Expression& expression);

    // check_statement.cpp
    typed::Expression* check_do(const ast::Do& block, const Type* expected);
    const ast::Expression& join_rebound(const ast::Do& block);
    typed::Expression* check_comprehension(const ast::Comprehension& comprehension, const Type* expected);
    std::vector<typed::Qualifier> check_qualifiers(const std::vector<ast::Statement>& statements,
                                                   bool draws_from_lists);
    bool can_fail(const ast::Pattern& pattern);

    // check_function.cpp
    typed::Expression* check_function(const Function& function, const Type* expected, Variables parameters = {});
    typed::Expression* check_equations(const Function& function, const Variables& parameters, const Type* result);
    typed::Expression* check_definition(const ast::Binding& binding, const Type* expected);
    typed::Expression* check_match(Expressions scrutinees, std::span<const ast::Clause> clauses,
                                   const std::string& description, const Type* result, const Span& span);
    std::vector<typed::GuardedBody> check_bodies(const std::vector<ast::GuardedBody>& bodies, const Type* result);
    typed::Expression* entry(typed::Entry::Kind kind, Symbol label, typed::Expression* body, const Span& span);

    // check_pattern.cpp. A pattern may enter a scope, so the caller holds a ScopeGuard.
    typed::Pattern* check_pattern(const ast::Pattern& pattern, const Type* expected,
                                  PatternUse use = PatternUse::Match);
    typed::Pattern* check_structure(const ast::Pattern& pattern, const Type* expected, PatternUse use);
    const typed::Variable* bind_variable(const ast::Ident& name, const Type* type, PatternUse use);
    typed::Pattern* check_constructor_pattern(const DataConstructor& constructor,
                                              const std::vector<ast::Pattern*>& fields, const Type* expected,
                                              PatternUse use, const Span& span);
    typed::Pattern* check_record_pattern(const ast::RecordPattern& record, const Type* expected, PatternUse use);
    typed::Pattern* check_list_pattern(const ast::ListPattern& list, const Type* expected, PatternUse use);
    typed::Pattern* check_view_pattern(const ast::ViewPattern& view, const Type* expected, PatternUse use);
    OpenedConstructor open_constructor(const DataConstructor& constructor, const Type* expected, PatternUse use,
                                       const Span& span);

    // check_binding.cpp. Implicit parameters enter a scope, so the caller holds a ScopeGuard.
    typed::BindingGroups check_implicit_bindings(const ast::Bindings& bindings);
    void apply_partial_signature(const ast::Binder& binder);
    typed::BindingGroups check_bindings(const ast::Bindings& bindings);
    void check_component(const Component& component, typed::BindingGroup& group);
    typed::Binding* check_declared(const ast::Binding& binding);
    void infer_bindings(const std::vector<const ast::Binding*>& bindings, std::vector<typed::Binding*>& results);
    typed::Binding* infer_binding(const ast::Binding& binding);
    void overload_group(const InferredGroup& group, const Types& context, std::span<typed::Binding* const> bindings,
                        const std::vector<Scope*>& scopes);
    void settle_type(const ast::Binder& binder, const Generalisation& generalisation);

    // check_instance.cpp
    void check_defaults(const ast::ClassDeclaration& declaration);
    void check_instance(const DeclaredInstance& declared);
    void build_dictionary(const Instance& instance);
    typed::Expression* check_method(const ast::Binding& definition, const Type* expected);
    typed::Expression* supply_method(const DeclaredInstance& declared, const Method& method, const Substitution& rigid,
                                     const Type* expected);

    const ast::Module& module_;
    Environment& environment_;
    Arena& arena_;
    Arena& type_arena_ = environment_.arena();
    Known known_{environment_};
    typed::Module result_;
    Reporter reporter_{module_.name};
    Solver solver_{environment_, known_, reporter_};
    Builder builder_{arena_, environment_, known_};
    Overloading overloading_{environment_, known_, builder_, result_};
    SourceTypes source_{environment_, solver_, reporter_};
    Lifting lifting_{reporter_};

    std::unordered_map<Name, BoundVariable> variables_;  // The module's own, local or not.
    std::uint32_t open_count_ = 0;
    std::uint32_t oldest_open_use_ = std::numeric_limits<std::uint32_t>::max();
    Expressions absent_slots_;  // See Note [Unboxed sums].
    std::deque<Deferral> deferrals_;
    Deferral* deferral_ = nullptr;  // That of the innermost expression being checked.
    const Site* site_ = nullptr;
    const Instance* derived_ = nullptr;  // The derived instance being checked, if any.
};

// What the user asked of the optimiser for this variable.
typed::Inlining inlining_of(const ast::Binder& binder);

}  // namespace mc::compiler::types
