// A recursive-descent parser. Its methods are filed by what they read: parse_type.cpp, parse_pattern.cpp and so on.
#pragma once

#include <optional>
#include <utility>

#include <set>
#include "compiler/parse/layout.hpp"
#include "compiler/syntax/builtin_names.hpp"
#include "compiler/syntax/module.hpp"

namespace mc::compiler {

// Later passes recurse over the tree, so these bound their stacks as well as ours.
inline constexpr std::size_t kDeepestNesting = 20'000;
inline constexpr std::size_t kLongestChain = 100'000;

class Parser {
public:
    Parser(Tokens tokens, Extensions extensions, bool is_library, Arena& arena)
        : stream_(std::move(tokens)), extensions_(extensions), is_library_(is_library), arena_(arena) {}

    ast::Module* module();

private:
    // One level of nesting, for as long as it lives.
    class Nesting {
    public:
        explicit Nesting(Parser& parser);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --depth_; }

    private:
        std::size_t& depth_;
    };

    enum class Place : std::uint8_t { TopLevel, Class, Instance, Local };

    // Declarations on their way into a Bindings.
    struct Group {
        ast::Bindings& bindings;
        Place place;
        ast::Binding* open_function = nullptr;  // That of the preceding declaration, if more clauses may follow.
    };

    // A type or class applied to its arguments.
    struct Spine {
        ast::Ident name;
        std::vector<ast::Type*> arguments;
    };

    // `forall universals. required => forall existentials. provided => body`.
    struct SynonymType {
        std::vector<ast::TypeBinder> universals;
        ast::Context required;
        std::vector<ast::TypeBinder> existentials;
        ast::Context provided;
        ast::Type* body = nullptr;
    };

    // `pattern P :: t`, which waits for the synonym's arity.
    struct SynonymSignature {
        ast::Ident name;
        SynonymType for_builder;
        SynonymType for_matcher;
    };

    // parser.cpp: tokens and names.
    bool at(TokenKind kind) const { return stream_.kind() == kind; }
    bool at_word(std::string_view word) const;
    bool accept(TokenKind kind);
    bool accept_word(std::string_view word);
    void expect(TokenKind kind);
    void expect_closing(TokenKind kind, const Span& opening);
    [[noreturn]] void fail_expecting(std::string_view expected) const;
    void require(Extension extension, const Span& span, std::string_view what) const;
    void note_use_of(Extension extension);
    void check_chain_length(std::size_t length) const;
    void check_tuple_size(std::size_t size, const Span& start) const;
    Span here() const { return stream_.token().span; }
    Span since(const Span& start) const { return start.to(stream_.previous_span()); }
    bool at_item_start() const;
    bool at_name(TokenKind word, TokenKind symbol) const;
    bool at_variable() const { return at_name(TokenKind::Variable, TokenKind::VariableOperator); }
    bool at_constructor() const { return at_name(TokenKind::Constructor, TokenKind::ConstructorOperator); }
    bool at_operator() const;
    bool at_constructor_operator() const;
    ast::Ident take_ident();
    ast::Ident take_name();
    ast::Ident take_operator();
    ast::Ident variable_binder();
    ast::Ident constructor_binder();
    static ast::Ident unqualified(ast::Ident name);
    std::optional<ast::Ident> accept_builtin_constructor();
    ast::Expression* library_value(std::string_view module, std::string_view text, const Span& span);

    // A node that ends with the last token read, which is after `fields` are parsed.
    template <class T, class... Fields>
    T* make(const Span& start, Fields&&... fields) {
        return ast::make<T>(arena_, since(start), std::forward<Fields>(fields)...);
    }

    // The items of a block, between braces or laid out. See Note [Layout].
    template <class ParseItem>
    void block(BlockKind kind, ParseItem parse_item) {
        const Nesting nesting(*this);
        const Span opening = here();
        const bool has_braces = stream_.accept_open_brace();
        if (!has_braces && !stream_.open_block(kind)) return;
        do {
            if (at_item_start()) parse_item();
        } while (accept(TokenKind::Semicolon) || accept(TokenKind::NextItem));
        has_braces ? expect_closing(TokenKind::CloseBrace, opening) : stream_.close_block();
    }

    // At an opening bracket: that, any number of items with commas between them, and the closing bracket.
    template <class ParseItem>
    void bracketed(TokenKind closing, ParseItem parse_item) {
        const Span opening = stream_.advance().span;
        if (accept(closing)) return;
        do {
            parse_item();
        } while (accept(TokenKind::Comma));
        expect_closing(closing, opening);
    }

    // `{ field = value, pun, .. }`. Returns whether there is a `..`.
    template <class Value, class ParseValue>
    bool record_fields(std::vector<ast::RecordField<Value>>& fields, ParseValue parse_value) {
        bool has_wildcard = false;
        bracketed(TokenKind::CloseBrace, [&] {
            if (at(TokenKind::DotDot)) {
                require(Extension::RecordWildCards, stream_.advance().span, "'..' in a record");
                if (!at(TokenKind::CloseBrace)) fail_expecting("'}'");
                has_wildcard = true;
                return;
            }
            if (!at_variable()) fail_expecting("a field name");
            const ast::Ident field = take_name();
            const bool is_pun = at(TokenKind::Comma) || at(TokenKind::CloseBrace);
            is_pun ? require(Extension::NamedFieldPuns, field.span, "a field without '='") : expect(TokenKind::Equals);
            fields.push_back({field, is_pun ? nullptr : parse_value()});
        });
        return has_wildcard;
    }

    // parse_type.cpp
    ast::Type* type();
    ast::Type* kinded_type();
    ast::Type* qualified_type(const Span& start, std::vector<ast::TypeBinder> variables);
    ast::Type* operator_type();
    ast::Type* applied_type();
    ast::Type* atomic_type();
    ast::Type* parenthesised_type();
    bool at_atomic_type() const;
    bool at_type_operator() const;
    ast::Ident type_operator();
    ast::Type* promoted_type();
    ast::Type* list_type(bool is_promoted);
    ast::Type* literal_type();
    bool at_star() const { return extensions_.has(Extension::StarIsType) && at_word("*"); }
    std::vector<ast::TypeBinder> accept_forall();
    ast::Context accept_context();
    bool accept_constraints(ast::Context& context);
    static ast::TypeBinder to_binder(const ast::Type& type);
    static Spine spine_of(ast::Type* type);

    // parse_sum.cpp. See Note [Unboxed sums].
    std::size_t accept_sum_bars();
    bool at_sum_bar() const { return at(TokenKind::Bar) && extensions_.has(Extension::UnboxedSums); }
    ast::Type* rest_of_sum(const Span& start, ast::Type* first);
    ast::Expression* rest_of_sum(const Span& start, std::size_t position, ast::Expression* value);
    ast::Pattern* rest_of_sum(const Span& start, std::size_t position, ast::Pattern* value);

    // parse_quote.cpp
    ast::Expression* quotation();
    ast::Expression* quoted_name();

    // parse_arrow.cpp
    ast::Expression* proc(const Span& start);
    ast::Expression* arrow_application(const Span& start, ast::Expression* left);
    ast::Expression* arrow_form();

    // parse_pattern.cpp
    ast::Pattern* pattern();
    ast::Pattern* accept_pattern_signature(const Span& start, ast::Pattern* pattern);
    ast::Pattern* bracketed_pattern();
    ast::Pattern* operator_pattern();
    ast::Pattern* applied_pattern();
    ast::Pattern* atomic_pattern();
    ast::Pattern* variable_pattern();
    ast::Pattern* constructor_pattern(const ast::Ident& constructor);
    ast::Pattern* sequence_pattern();
    void argument_patterns(std::vector<ast::Pattern*>& patterns);
    bool starts_atomic_pattern(std::size_t distance) const;

    // parse_expression.cpp
    ast::Expression* expression();
    ast::Expression* rest_of_expression(const Span& start, ast::Expression* expression);
    ast::Expression* operator_expression(std::optional<ast::Ident>* section_operator = nullptr);
    ast::Expression* application();
    [[noreturn]] void reject_block_argument();
    ast::Expression* atom_with_fields();
    ast::Expression* atom();
    ast::Expression* parenthesised();
    ast::Expression* rest_of_tuple(const Span& start, ast::Expression* first, TokenKind closing);
    ast::Expression* list();
    bool at_atom() const;

    // parse_control.cpp
    bool at_control() const;
    ast::Expression* control();
    ast::Expression* lambda(const Span& start);
    ast::Expression* let_body(const Span& start, ast::Bindings* bindings);
    ast::Expression* conditional(const Span& start);
    ast::Expression* multi_way_if(const Span& start);
    ast::Expression* cost_centre(const Span& start);
    Symbol cost_centre_label();
    std::vector<ast::Clause> alternatives();
    std::vector<ast::Statement> qualifiers();
    std::vector<ast::Statement> comprehension_qualifiers();
    ast::Statement transform();
    ast::Statement statement();
    bool at_bind_statement() const;
    std::vector<ast::GuardedBody> guarded_bodies(TokenKind separator);
    ast::RightHandSide right_hand_side(TokenKind separator);

    // parse_binding.cpp
    ast::Bindings* local_bindings();

    void declaration(Group& group);
    std::optional<ast::Annotation> accept_annotation(Place place);
    ast::Annotation signature(ast::AnnotationKind kind);
    ast::Annotation fixity_declaration();
    ast::Annotation pragma_declaration();
    [[noreturn]] void reject_declaration(Place place);
    bool at_infix_definition() const;
    bool at_parenthesised_definition() const;
    std::optional<ast::Ident> accept_function_head(std::vector<ast::Pattern*>& patterns);

    // parse_data.cpp
    void data_declaration(const ast::Ident& owner = {});
    ast::ConstructorDeclaration constructor_declaration();
    void gadt_constructors(ast::DataDeclaration& data);
    void gadt_signature(ast::ConstructorDeclaration& constructor);
    void field_declarations(ast::ConstructorDeclaration& constructor);
    ast::FieldDeclaration field(ast::Type* (Parser::*parse_type)());
    bool at_field() const;
    bool at_infix_constructor() const;
    void deriving_clause(ast::DataDeclaration& data);
    ast::DerivingStrategy deriving_strategy();
    ast::Type* accept_via();

    // parse_family.cpp
    void family_declaration(const Span& start, bool is_data, const ast::Ident& owner = {});
    bool at_injectivity() const;
    ast::Equation equation(const ast::Ident& owner = {});
    ast::Type* family_application();
    std::vector<Symbol> members_block(ast::Bindings& bindings, Place place, const ast::Ident& owner);
    void associated_declaration(const ast::Ident& owner);
    Symbol associated_instance(const ast::Ident& owner);
    void role_annotation();

    // parse_declaration.cpp
    void top_declaration(ast::Module& module, Group& group);
    ast::Ident declaration_head(std::vector<ast::TypeBinder>& parameters);
    void synonym_declaration(ast::Module& module);
    ast::ClassDeclaration class_declaration();
    ast::FunctionalDependency functional_dependency();
    ast::InstanceDeclaration instance_head();
    void default_declaration(ast::Module& module);
    ast::ForeignDeclaration foreign_declaration();
    ast::ForeignExport foreign_export();

    // parse_synonym.cpp
    bool at_pattern_keyword() const { return extensions_.has(Extension::PatternSynonyms) && at_word("pattern"); }
    void pattern_synonym(ast::Module& module);
    ast::Clause builder_clause(const ast::Ident& synonym);
    void synonym_signatures();
    SynonymType synonym_type();
    ast::Type* matcher_type(SynonymType type, ast::PatternSynonym& synonym);
    void attach_synonym_signatures(ast::Module& module);

    // parse_module.cpp
    ast::Ident module_name();
    ast::Import import_declaration();
    std::vector<ast::Item> items(bool are_exports);
    ast::Item item(bool is_export);

    TokenStream stream_;
    Extensions extensions_;
    bool is_library_;
    Arena& arena_;
    std::size_t depth_ = 0;
    ast::Module* module_ = nullptr;
    std::set<std::string_view> support_modules_;  // Those of the library that the code read so far stands for calls of.
    std::vector<SynonymSignature> synonym_signatures_;
    bool fields_are_strict_ = false;  // Unless marked lazy, in the data declaration being read.
};

}  // namespace mc::compiler
