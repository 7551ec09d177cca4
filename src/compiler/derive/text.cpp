// Show and Read, which both follow one description of how a constructor is written.
#include <algorithm>

#include "compiler/derive/stock.hpp"
#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler::deriving {
namespace {

constexpr std::size_t kApplicationPrecedence = 10;

// Text and fields in turn: `words[0] field 0 words[1] ... words[n]`. A word is a lexeme or a space.
struct WrittenForm {
    std::vector<std::vector<std::string>> words = {{}};
    std::size_t precedence = kApplicationPrecedence;
    std::size_t field_precedence = kApplicationPrecedence + 1;

    void add(const std::string& word) { words.back().push_back(word); }
    void add_field() { words.emplace_back(); }

    void add_name(const Name& name, bool is_infix) {
        const std::string text = ast::label_of(name.text).str();
        const bool is_operator = ast::is_operator_spelling(text);
        if (is_operator != is_infix) add(is_infix ? "`" : "(");
        // `lex` knows nothing of MagicHash.
        const std::size_t stem = is_operator ? text.size() : text.find_last_not_of('#') + 1;
        add(text.substr(0, stem));
        if (stem < text.size()) add(text.substr(stem));
        if (is_operator != is_infix) add(is_infix ? "`" : ")");
    }
};

WrittenForm written_form(const Constructor& constructor) {
    WrittenForm form;
    if (constructor.is_infix) {
        form.precedence = constructor.fixity.precedence;
        form.field_precedence = form.precedence + 1;
        form.add_field();
        form.add(" ");
        form.add_name(constructor.name.name, true);
        form.add(" ");
        form.add_field();
        return form;
    }
    form.add_name(constructor.name.name, false);
    for (const ast::FieldDeclaration& field : constructor.fields) {
        const bool is_first = form.words.size() == 1;
        if (constructor.is_record && !is_first) form.add(",");
        form.add(" ");
        if (constructor.is_record) {
            if (is_first) form.add("{");
            form.add_name(field.label.name, false);
            for (const char* word : {" ", "=", " "}) form.add(word);
            form.field_precedence = 0;
        }
        form.add_field();
    }
    if (constructor.is_record && !constructor.fields.empty()) form.add("}");
    return form;
}

std::string joined(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) text += word;
    return text;
}

ast::Expression* exceeds(Code& code, const Name& precedence, std::size_t limit) {
    return code.call(method_of(code.known.ord_class, ">"), {code.use(precedence), code.boxed_int(limit)});
}

ast::Clause show_clause(Derivation& derivation, const Constructor& constructor) {
    Code& code = derivation.code;
    const WrittenForm form = written_form(constructor);
    const Names fields = Code::fresh("a", constructor.fields.size());
    const Name precedence = Code::fresh("precedence");
    const Name rest = Code::fresh("rest");
    const Name inner_rest = fields.empty() ? rest : Code::fresh("rest");

    ast::Expression* text = code.use(inner_rest);
    for (std::size_t left = fields.size(); left > 0; --left) {
        const ast::FieldDeclaration& field = constructor.fields[left - 1];
        const std::string suffix = derivation.literal_suffix(field);
        text = code.call(derivation.method("showsPrec"), {code.boxed_int(suffix.empty() ? form.field_precedence : 0),
                                                          derivation.lifted(field, fields[left - 1]),
                                                          code.prepend(suffix + joined(form.words[left]), text)});
    }
    text = code.prepend(joined(form.words.front()), text);
    if (!fields.empty()) {
        text = code.call(code.known.show_parenthesised, {exceeds(code, precedence, form.precedence),
                                                         code.lambda({code.bind(inner_rest)}, text), code.use(rest)});
    }
    return code.clause({code.bind(precedence), code.is(constructor.name.name, code.bind(fields)), code.bind(rest)},
                       text);
}

ast::Expression* bare_reader(Derivation& derivation, const Constructor& constructor, const WrittenForm& form) {
    Code& code = derivation.code;
    ast::Expression* reader = code.call(code.known.read_pure, {code.use(constructor.name.name)});
    for (std::size_t index = 0; index < form.words.size(); ++index) {
        if (index > 0) {
            ast::Expression* field = code.call(derivation.method("readsPrec"), {code.boxed_int(form.field_precedence)});
            reader = code.call(code.known.read_apply, {reader, field});
        }
        for (const std::string& word : form.words[index]) {
            if (word != " ") reader = code.call(code.known.read_token, {reader, code.string(word)});
        }
    }
    return reader;
}

}  // namespace

void derive_show(Derivation& derivation) {
    Code& code = derivation.code;
    if (derivation.data.constructors.empty()) {
        const Name value = Code::fresh("x");
        return derivation.define("showsPrec", {code.anything(), code.bind(value)}, code.match(code.use(value), {}));
    }
    std::vector<ast::Clause> clauses;
    for (const Constructor& constructor : derivation.data.constructors)
        clauses.push_back(show_clause(derivation, constructor));
    derivation.define("showsPrec", std::move(clauses));
}

void derive_read(Derivation& derivation) {
    Code& code = derivation.code;
    const Known& known = code.known;
    const Name precedence = Code::fresh("precedence");
    Expressions constants;
    Expressions choices;
    for (const Constructor& constructor : derivation.data.constructors) {
        if (std::ranges::any_of(constructor.fields,
                                [&](auto& field) { return !derivation.literal_suffix(field).empty(); })) {
            derivation.obstacle = "the constructor " + quote(constructor.name.spelling()) + " has an unlifted field";
            return;
        }
        const WrittenForm form = written_form(constructor);
        ast::Expression* reader = bare_reader(derivation, constructor, form);
        if (constructor.fields.empty()) {
            constants.push_back(reader);
            continue;
        }
        // A record needs no parentheses as an argument, although `show` gives it some.
        const std::size_t limit = constructor.is_record ? kApplicationPrecedence + 1 : form.precedence;
        ast::Expression* may_be_bare = code.call(known.negation, {exceeds(code, precedence, limit)});
        choices.push_back(code.call(known.read_constructor, {may_be_bare, reader}));
    }
    if (!constants.empty()) {
        ast::Expression* any = code.call(known.read_choice, {code.list(constants)});
        choices.insert(choices.begin(), code.call(known.read_constructor, {code.use(known.true_value), any}));
    }
    derivation.define("readsPrec", {code.bind(precedence)},
                      choices.size() == 1 ? choices.front() : code.call(known.read_choice, {code.list(choices)}));
}

}  // namespace mc::compiler::deriving
