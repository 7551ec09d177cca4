#include "compiler/desugar/patterns.hpp"

#include <algorithm>

#include "compiler/desugar/erasure.hpp"
#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler::desugaring {
namespace {

// The pattern that a variable, bang, tilde or view wraps; null if there is none.
const typed::Pattern* wrapped_pattern(const typed::Pattern& pattern) {
    return std::visit(
        [](const auto& node) -> const typed::Pattern* {
            if constexpr (requires { node.inner; }) return node.inner;
            return nullptr;
        },
        pattern.node);
}

const typed::ConstructorPattern* as_constructor(const typed::Pattern& pattern, const Name& name) {
    const auto* constructed = std::get_if<typed::ConstructorPattern>(&pattern.node);
    return constructed != nullptr && constructed->constructor->name == name ? constructed : nullptr;
}

class PatternWriter {
public:
    enum class Position : std::uint8_t { Alone, Operand, Argument };

    void write(const typed::Pattern& pattern, Position position) {
        if (const auto* constructed = std::get_if<typed::ConstructorPattern>(&pattern.node)) {
            if (constructed->constructor->name == cons_) return write_list(pattern, position);
            return write_constructor(*constructed, position);
        }
        if (const auto* literal = std::get_if<typed::Literal>(&pattern.node)) return write_literal(*literal);
        const typed::Pattern* inner = wrapped_pattern(pattern);
        if (const auto* variable = std::get_if<typed::VariablePattern>(&pattern.node)) {
            text_ += variable->variable->name.text.str() + (inner != nullptr ? "@" : "");
        } else if (std::holds_alternative<typed::ViewPattern>(pattern.node)) {
            return write_all({inner}, "(... -> ", "", ")", Position::Alone);
        } else if (inner == nullptr) {
            text_ += '_';
        } else {
            text_ += std::holds_alternative<typed::BangPattern>(pattern.node) ? '!' : '~';
        }
        if (inner != nullptr) write(*inner, Position::Argument);
    }

    std::string take() { return std::move(text_); }

private:
    using Patterns = std::vector<const typed::Pattern*>;

    void write_all(const Patterns& patterns, std::string_view open, std::string_view separator, std::string_view close,
                   Position position) {
        text_ += open;
        for (std::size_t index = 0; index < patterns.size(); ++index) {
            if (index > 0) text_ += separator;
            write(*patterns[index], position);
        }
        text_ += close;
    }

    void write_list(const typed::Pattern& pattern, Position position) {
        Patterns items;
        const typed::Pattern* rest = &pattern;
        for (; const auto* cell = as_constructor(*rest, cons_); rest = cell->fields.back()) {
            items.push_back(cell->fields.front());
        }
        if (as_constructor(*rest, ast::list_name()) != nullptr)
            return write_all(items, "[", ", ", "]", Position::Alone);
        items.push_back(rest);
        const bool is_alone = position == Position::Alone;
        write_all(items, is_alone ? "" : "(", " : ", is_alone ? "" : ")", Position::Operand);
    }

    void write_constructor(const typed::ConstructorPattern& pattern, Position position) {
        const Patterns fields(pattern.fields.begin(), pattern.fields.end());
        const std::string name = pattern.constructor->name.text.str();
        if (is_unboxed_tuple(*pattern.constructor)) return write_all(fields, "(# ", ", ", " #)", Position::Alone);
        if (name.starts_with('(')) return write_all(fields, "(", ", ", ")", Position::Alone);
        const bool is_infix = name.starts_with(':') && fields.size() == 2;
        const bool is_bare =
            fields.empty() || position == Position::Alone || (position == Position::Operand && !is_infix);
        const std::string open = is_bare ? "" : "(";
        const std::string close = is_bare ? "" : ")";
        if (is_infix) return write_all(fields, open, " " + name + " ", close, Position::Operand);
        write_all(fields, open + name + (fields.empty() ? "" : " "), " ", close, Position::Argument);
    }

    void write_literal(const typed::Literal& literal) {
        switch (literal.kind) {
        case typed::Literal::Kind::Integer: text_ += literal.text; break;
        case typed::Literal::Kind::Fraction: text_ += literal.text + "e" + std::to_string(literal.exponent); break;
        case typed::Literal::Kind::String: text_ += '"' + literal.text + '"'; break;
        case typed::Literal::Kind::Character:
            const bool is_plain = literal.character >= ' ' && literal.character <= '~';
            text_ += '\'';
            text_ += is_plain ? std::string(1, static_cast<char>(literal.character))
                              : '\\' + std::to_string(static_cast<std::uint32_t>(literal.character));
            text_ += '\'';
            break;
        }
    }

    const Name cons_ = ast::cons_name();
    std::string text_;
};

}  // namespace

std::vector<const typed::Variable*> bound_variables(const typed::Pattern& pattern) {
    std::vector<const typed::Variable*> variables;
    std::vector<const typed::Pattern*> pending{&pattern};
    while (!pending.empty()) {
        const typed::Pattern& next = *pending.back();
        pending.pop_back();
        if (const auto* variable = std::get_if<typed::VariablePattern>(&next.node)) {
            variables.push_back(variable->variable);
        } else if (const auto* constructed = std::get_if<typed::ConstructorPattern>(&next.node)) {
            pending.insert(pending.end(), constructed->fields.rbegin(), constructed->fields.rend());
        }
        if (const typed::Pattern* inner = wrapped_pattern(next)) pending.push_back(inner);
    }
    return variables;
}

bool only_selects(const typed::Pattern& pattern) {
    const auto* constructed = std::get_if<typed::ConstructorPattern>(&pattern.node);
    if (constructed == nullptr) return false;
    const types::DataConstructor& constructor = *constructed->constructor;
    const auto is_plain = [](const typed::Pattern* field) {
        const auto* variable = std::get_if<typed::VariablePattern>(&field->node);
        return variable != nullptr ? variable->inner == nullptr
                                   : std::holds_alternative<typed::WildcardPattern>(field->node);
    };
    return constructor.parent->constructors.size() == 1 && !is_unboxed_tuple(constructor) &&
           std::all_of(constructed->fields.begin(), constructed->fields.end(), is_plain);
}

std::string pattern_text(const typed::Pattern& pattern) {
    PatternWriter writer;
    writer.write(pattern, PatternWriter::Position::Alone);
    return writer.take();
}

}  // namespace mc::compiler::desugaring
