// The walk over a module. Its methods are filed by what they rename: rename_type.cpp, rename_pattern.cpp and so on.
#pragma once

#include <unordered_set>
#include <utility>

#include <span>
#include "compiler/rename/fixity.hpp"
#include "compiler/rename/resolver.hpp"

namespace mc::compiler {

class Renamer {
public:
    Renamer(ast::Module& module, const RenameEnvironment& environment, Arena& arena, Diagnostics& diagnostics)
        : module_(module),
          environment_(environment),
          arena_(arena),
          diagnostics_(diagnostics),
          names_(module, environment, diagnostics) {}

    RenameInterface run();

private:
    // Whatever is bound while it lives goes out of scope when it dies.
    class Scope {
    public:
        explicit Scope(Resolver& names)
            : names_(names), values_(names.values.size()), type_variables_(names.type_variables.size()) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

        ~Scope() {
            names_.values.shrink_to(values_);
            names_.type_variables.shrink_to(type_variables_);
        }

    private:
        Resolver& names_;
        std::size_t values_;
        std::size_t type_variables_;
    };

    // Binds the type variables that are not in scope, in order of first occurrence.
    struct Quantifier {
        std::vector<ast::TypeBinder> variables;
        std::unordered_map<Symbol, Name> names;
    };

    // Where the variables of a pattern get their Names.
    struct PatternSite {
        std::size_t first_sibling;
        // The binders of a pattern binding have their Names already, and are in the order of the variables.
        const ast::Binding* binding = nullptr;
        std::size_t variables_seen = 0;
    };

    // What `_` means in the type being renamed.
    enum class Wildcards : std::uint8_t { Refused, AreInferred, AreVariables };

    // See Note [Recursive statements].
    struct Knot {
        struct Variable {
            std::size_t early;  // Positions in the local scope.
            std::size_t inner;
            std::size_t outer;
        };
        std::vector<Variable> variables;
        ast::LazyPattern* parameter = nullptr;
        ast::LazyPattern* result = nullptr;
        ast::Expression** returned = nullptr;
    };

    // See Note [Arrow commands].
    struct Command {
        ast::Expression* arrow = nullptr;
        std::vector<ast::Ident> variables;  // Those of the `proc` that it uses.
    };

    // The pattern `(variables, stack)` of a command that is being translated.
    struct CommandInput {
        ast::TuplePattern* pattern;
        ast::Expression* stack;
        Span span;
    };

    // A command that an `if` or a `case` may choose, and where it stood.
    using Branches = std::vector<std::pair<ast::Expression**, Command>>;

    // rename_type.cpp. See Note [Binding type variables].
    void type(ast::Type*& slot);
    void type_variable(ast::Ident& use);
    ast::Type* type_operators(ast::OperatorChain<ast::Type>& chain);
    void types(std::vector<ast::Type*>& slots);
    void signature(ast::Type*& slot);
    void quantify_signature(ast::Type*& slot);
    void bind_type_variables(std::vector<ast::TypeBinder>& binders);
    std::vector<ast::TypeBinder> bind_parameters(std::vector<ast::TypeBinder>& binders);
    void kinded_type(ast::KindedType& kinded);
    void value_signature(ast::Type*& slot);
    bool is_partial(const ast::Type& signature) const;
    Wildcards wildcards_of_signatures() const;
    void kind_annotation(ast::Type*& slot);
    void bring_into_scope(const std::vector<ast::TypeBinder>& binders);
    void open_signature(const ast::Type* signature);

    // Runs `rename_types`, and returns the binders that it made for the variables that were not in scope.
    template <class RenameTypes>
    std::vector<ast::TypeBinder> quantify(RenameTypes rename_types) {
        Quantifier quantifier;
        quantifier_ = &quantifier;
        rename_types();
        quantifier_ = nullptr;
        return std::move(quantifier.variables);
    }

    // Binds the variables of a written `forall`, or if there is none, makes them up.
    template <class RenameTypes>
    void bind_or_quantify(std::vector<ast::TypeBinder>& variables, RenameTypes rename_types) {
        if (variables.empty()) {
            variables = quantify(rename_types);
        } else {
            bind_type_variables(variables);
            rename_types();
        }
    }

    // rename_pattern.cpp
    void patterns(std::vector<ast::Pattern*>& slots);
    void single_pattern(ast::Pattern*& slot);
    void pattern(ast::Pattern*& slot, PatternSite& site);
    void pattern_variable(ast::Ident& binder, PatternSite& site);
    ast::Pattern* pattern_operators(ast::OperatorChain<ast::Pattern>& chain, PatternSite& site);
    void collect_binders(ast::Pattern& pattern, std::vector<ast::Binder>& binders);
    void apply_strictness(ast::Pattern*& slot);
    void overload_list(ast::Pattern*& slot);

    // rename_synonym.cpp
    const Entity* synonym_named(const ast::Ident& constructor) const;
    ast::Expression* use_of(const ast::Ident& name);
    ast::Pattern* expand_synonym(ast::ConstructorPattern& use);
    ast::Pattern* expand_synonym(ast::RecordPattern& use);
    ast::Expression* build_synonym(const Entity& synonym, const ast::RecordConstruction& record);
    ast::Expression* update_synonym(const Entity& field, const ast::RecordUpdate& record);

    // rename_comprehension.cpp
    ast::Expression* comprehension(ast::Comprehension& list);
    ast::Expression* monadic_if_asked(ast::Comprehension& list);
    void qualifiers(std::vector<ast::Statement>& list);
    ast::Expression* pack_branch(std::vector<ast::Statement> branch, std::vector<ast::Ident>& variables,
                                 const Span& span);
    ast::Pattern* packed_pattern(const std::vector<ast::Ident>& variables, const Span& span);
    ast::Expression* unzipper(std::size_t count, const Span& span);
    ast::Statement zip_branches(std::vector<std::vector<ast::Statement>> branches, const Span& span);

    // rename_record.cpp
    void expand_fields(ast::RecordPattern& record);
    ast::Expression* construction(ast::RecordConstruction& record);
    ast::Expression* update(ast::RecordUpdate& record);
    bool defer_ambiguous_field(ast::Ident& use);
    void field_value(ast::RecordField<ast::Expression>& field);
    template <class Value>
    std::vector<Name> resolve_fields(ast::Ident& constructor, std::vector<ast::RecordField<Value>>& fields);

    // rename_expression.cpp
    void expression(ast::Expression*& slot);
    void expressions(std::vector<ast::Expression*>& slots);
    Associated<ast::Expression> operators(ast::OperatorChain<ast::Expression>& chain);
    std::vector<ast::Fixity> value_operators(std::vector<ast::Ident>& names);
    void section(ast::Expression*& function, ast::Expression*& operand, bool is_left, const Span& span);
    void variable(ast::Ident& use);
    ast::Expression* library_call(std::string_view module, std::string_view text,
                                  const std::vector<ast::Expression*>& arguments, const Span& span);
    void overload_list(ast::Expression*& slot);
    void statement(ast::Statement& each);
    void statements(std::vector<ast::Statement>& list);
    void guarded_bodies(std::vector<ast::GuardedBody>& bodies);
    void clauses(std::vector<ast::Clause>& list);

    // rename_do.cpp
    ast::Expression* do_block(ast::Do& block);
    ast::Expression* applicative_block(const std::vector<ast::Statement>& list, ast::Expression* result,
                                       const Span& span);
    void do_statement(ast::Statement& each, std::vector<ast::Statement>& renamed, std::vector<Knot>& knots);
    void collect_binders(const ast::Statement& each, std::vector<ast::Binder>& binders);
    void recursive_statements(std::vector<ast::Statement>& list, bool is_cut, std::vector<ast::Statement>& renamed,
                              std::vector<Knot>& knots);
    ast::Statement tie_knot(std::vector<ast::Statement> segment, std::size_t from, std::size_t to, Knot& knot);
    void complete_knot(const Knot& knot);

    // rename_rebindable.cpp. See Note [Rebindable syntax].
    bool rebinds_syntax() const { return module_.extensions.has(Extension::RebindableSyntax); }
    ast::Expression* syntax_call(std::string_view module, std::string_view text,
                                 const std::vector<ast::Expression*>& arguments, const Span& span,
                                 Symbol qualifier = {});
    ast::Expression* rebind_literal(ast::LiteralExpression& literal);
    ast::Pattern* rebind_literal(ast::LiteralPattern& literal);
    ast::Pattern* rebind_successor(ast::NPlusKPattern& successor);
    ast::Expression* negation(ast::Expression* operand, const Span& span);
    void rebind_statement(ast::Statement& each, Symbol qualifier);

    // rename_arrow.cpp. See Note [Arrow commands].
    ast::Expression* proc(ast::Proc& abstraction);
    Command command(ast::Expression& node);
    Command reading_input(const Span& span, const std::function<ast::Expression*(const CommandInput&)>& translate);
    std::vector<ast::Ident> proc_variables_used_by(const std::function<void()>& rename);
    void outside_proc(const std::function<void()>& rename);
    ast::Expression* translate_command(ast::Expression& node, const CommandInput& input);
    ast::Expression* arrow_application(ast::ArrowApplication& applied, const CommandInput& input);
    ast::Expression* command_lambda(ast::Lambda& lambda, const CommandInput& input);
    ast::Expression* command_case(ast::Expression* scrutinee, std::vector<ast::Clause> alternatives,
                                  const CommandInput& input);
    ast::Expression* choose_command(ast::Expression* choice, const Branches& branches, const CommandInput& input);
    ast::Expression* command_operators(ast::OperatorChain<ast::Expression>& chain, const CommandInput& input);
    ast::Expression* command_operand(ast::Expression& node, const CommandInput& input);
    ast::Expression* command_block(ast::Do& block, const CommandInput& input);
    Command command_statements(std::span<ast::Statement> list, const std::function<Command()>& last);
    Command command_loop(ast::Do& block, ast::Pattern*& result);
    ast::Expression* arrow_call(std::string_view function, const std::vector<ast::Expression*>& arguments,
                                const Span& span);
    ast::Expression* pure_arrow(ast::Pattern* input, ast::Expression* output);
    ast::Expression* feed(ast::Pattern* input, ast::Expression* output, ast::Expression* next);

    // rename_family.cpp
    void family_declaration(ast::FamilyDeclaration& family);
    void equation(ast::Equation& equation);
    void family_arguments(ast::Type& application, std::vector<ast::TypeBinder>& variables);

    // rename_binding.cpp
    void collect_pattern_binders(ast::Bindings& bindings);
    void top_level_bindings();
    void local_bindings(ast::Bindings& bindings);
    void implicit_bindings(ast::Bindings& bindings);
    void attach_annotations(ast::Bindings& bindings, bool are_class_defaults = false);
    void attach(const ast::Annotation& annotation, const ast::Ident& name, ast::Binder& binder);
    void local_fixities(const ast::Bindings& bindings, std::size_t first_sibling);
    void binding_bodies(ast::Bindings& bindings, ast::Binding*& current);
    void binding(ast::Binding& binding);

    // rename_declaration.cpp
    void own_type(ast::Ident& name, const std::string& what);
    void data_declaration(ast::DataDeclaration& data);
    void constructor_declaration(ast::ConstructorDeclaration& constructor);
    void class_declaration(ast::ClassDeclaration& declared);
    void method_signatures(ast::ClassDeclaration& declared);
    void instance_declaration(ast::InstanceDeclaration& instance);
    void name_methods(ast::Bindings& methods, const Entity& type_class);
    void method_bodies(ast::Bindings& methods, const std::vector<ast::TypeBinder>& head_variables);

    bool has_scoped_type_variables() const { return module_.extensions.has(Extension::ScopedTypeVariables); }

    ast::Module& module_;
    const RenameEnvironment& environment_;
    Arena& arena_;
    Diagnostics& diagnostics_;
    Resolver names_;
    Quantifier* quantifier_ = nullptr;
    Symbol do_qualifier_;                  // Of the innermost `do` block.
    std::size_t first_proc_variable_ = 0;  // Its position in the local scope, for the innermost `proc`.
    Wildcards wildcards_ = Wildcards::Refused;
};

}  // namespace mc::compiler
