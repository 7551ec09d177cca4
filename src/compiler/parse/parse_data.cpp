// `data` and `newtype` declarations.
#include <span>
#include "compiler/parse/parser.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {

using enum TokenKind;

namespace {

void check_newtype(const ast::DataDeclaration& data) {
    const std::string subject = "the newtype " + quote(data.name.spelling());
    if (data.constructors.size() != 1) {
        syntax_error(data.span, subject + " must have exactly one constructor", "use 'data' instead");
    }
    const ast::ConstructorDeclaration& constructor = data.constructors.front();
    if (constructor.fields.size() != 1) {
        syntax_error(constructor.span, "the constructor of " + subject + " must have exactly one field",
                     "use 'data' instead");
    }
    if (constructor.fields.front().is_strict) {
        syntax_error(constructor.span, subject + " cannot have a strictness annotation");
    }
    if (!constructor.context.empty() || (constructor.result == nullptr && !constructor.variables.empty())) {
        syntax_error(constructor.span, subject + " cannot have a context or existential variables",
                     "use 'data' instead");
    }
}

}  // namespace

// `owner` is the class, if this is inside one of its instances.
void Parser::data_declaration(const ast::Ident& owner) {
    const Span start = here();
    ast::DataDeclaration data;
    data.is_newtype = stream_.advance().kind == Newtype;
    if (!data.is_newtype && accept_word("family")) return family_declaration(start, true);
    if (accept(Instance) || !owner.name.text.empty()) {
        require(Extension::TypeFamilies, since(start), "an instance of a family");
        data.parameters = accept_forall();
        data.context = accept_context();
        data.instance_head = family_application();
        data.owner = owner;
        const std::string family = ast::head_name(*data.instance_head).name.text.str();
        data.name = {data.instance_head->span,
                     {Symbol(), Symbol("R:" + family + std::to_string(module_->data_types.size()))}};
    } else {
        data.context = accept_context();
        data.name = declaration_head(data.parameters);
    }
    if (accept(DoubleColon)) data.kind = type();
    fields_are_strict_ = extensions_.has(Extension::StrictData) && !data.is_newtype;
    if (accept(Equals)) {
        do {
            data.constructors.push_back(constructor_declaration());
        } while (accept(Bar));
    } else if (accept(Where)) {
        // A `deriving` clause may line up with the constructors.
        block(BlockKind::Items, [&] { at(Deriving) ? deriving_clause(data) : gadt_constructors(data); });
    }
    while (at(Deriving)) deriving_clause(data);
    data.span = since(start);
    if (data.is_newtype) check_newtype(data);
    module_->data_types.push_back(std::move(data));
}

ast::ConstructorDeclaration Parser::constructor_declaration() {
    const Span start = here();
    ast::ConstructorDeclaration constructor;
    constructor.variables = accept_forall();
    constructor.context = accept_context();
    constructor.is_infix = at_infix_constructor();
    if (constructor.is_infix) {
        constructor.fields.push_back(field(&Parser::applied_type));
        if (!at_constructor_operator()) fail_expecting("a constructor operator");
        constructor.name = unqualified(take_operator());
        constructor.fields.push_back(field(&Parser::applied_type));
    } else {
        constructor.name = constructor_binder();
        if (at(OpenBrace)) field_declarations(constructor);
        while (!constructor.is_record && at_field()) constructor.fields.push_back(field(&Parser::atomic_type));
    }
    constructor.span = since(start);
    return constructor;
}

// See Note [Looking ahead].
bool Parser::at_infix_constructor() const {
    const std::size_t end = stream_.find_reserved();
    for (std::size_t distance = 0; distance < end; distance = stream_.step(distance)) {
        const TokenKind kind = stream_.kind_ahead(distance);
        if (kind == ConstructorOperator || kind == Backquote) return true;
    }
    return false;
}

bool Parser::at_field() const { return at_atomic_type() || at_word("!") || at_word("~"); }

ast::FieldDeclaration Parser::field(ast::Type* (Parser::*parse_type)()) {
    const bool is_strict = accept_word("!") || (!accept_word("~") && fields_are_strict_);
    return {(this->*parse_type)(), is_strict};
}

void Parser::field_declarations(ast::ConstructorDeclaration& constructor) {
    constructor.is_record = true;
    bracketed(CloseBrace, [&] {
        std::vector<ast::Ident> labels;
        do {
            labels.push_back(variable_binder());
        } while (accept(Comma));
        expect(DoubleColon);
        const ast::FieldDeclaration shared = field(&Parser::type);
        for (const ast::Ident& label : labels) constructor.fields.push_back({shared.type, shared.is_strict, label});
    });
}

// In `A, B :: t` each constructor binds variables of its own, so each reads the signature afresh.
void Parser::gadt_constructors(ast::DataDeclaration& data) {
    std::vector<ast::Ident> names;
    do {
        names.push_back(constructor_binder());
    } while (accept(Comma));
    expect(DoubleColon);
    const std::size_t signature_start = stream_.position();
    for (const ast::Ident& name : names) {
        stream_.rewind(signature_start);
        ast::ConstructorDeclaration constructor{name.span, name};
        gadt_signature(constructor);
        constructor.span = since(name.span);
        data.constructors.push_back(std::move(constructor));
    }
}

void Parser::gadt_signature(ast::ConstructorDeclaration& constructor) {
    constructor.variables = accept_forall();
    constructor.context = accept_context();
    if (at(OpenBrace)) {
        field_declarations(constructor);
        expect(RightArrow);
    }
    while (!constructor.is_record && stream_.kind_ahead(stream_.find_reserved()) == RightArrow) {
        constructor.fields.push_back(field(&Parser::operator_type));
        expect(RightArrow);
    }
    constructor.result = operator_type();
}

void Parser::deriving_clause(ast::DataDeclaration& data) {
    expect(Deriving);
    const std::size_t first = data.derivings.size();
    const ast::DerivingStrategy strategy = deriving_strategy();
    if (at(OpenParenthesis)) {
        bracketed(CloseParenthesis, [&] { data.derivings.push_back({type(), strategy}); });
    } else {
        if (!at(Constructor)) fail_expecting("a class, or classes in parentheses");
        data.derivings.push_back({atomic_type(), strategy});
    }
    if (!at_word("via")) return;
    // Renaming changes a type in place, so each class reads it afresh.
    const std::size_t via_start = stream_.position();
    accept_via();
    for (ast::Deriving& deriving : std::span(data.derivings).subspan(first)) {
        stream_.rewind(via_start);
        deriving.strategy = ast::DerivingStrategy::Via;
        deriving.via = accept_via();
    }
}

ast::Type* Parser::accept_via() {
    if (!at_word("via")) return nullptr;
    require(Extension::DerivingVia, stream_.advance().span, "'deriving via'");
    return type();
}

ast::DerivingStrategy Parser::deriving_strategy() {
    const ast::DerivingStrategy strategy = at(Newtype)           ? ast::DerivingStrategy::Newtype
                                           : at_word("stock")    ? ast::DerivingStrategy::Stock
                                           : at_word("anyclass") ? ast::DerivingStrategy::AnyClass
                                                                 : ast::DerivingStrategy::Unspecified;
    if (strategy != ast::DerivingStrategy::Unspecified) {
        require(Extension::DerivingStrategies, stream_.advance().span, "a deriving strategy");
    }
    return strategy;
}

}  // namespace mc::compiler
