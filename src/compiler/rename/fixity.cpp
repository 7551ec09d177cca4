#include "compiler/rename/fixity.hpp"

namespace mc::compiler {
namespace {

bool both_associate(const ast::Fixity& left, const ast::Fixity& right, ast::Associativity side) {
    return left == right && left.associativity == side;
}

}  // namespace

std::string Operator::describe() const {
    const char* const keyword = fixity.associativity == ast::Associativity::Left    ? "infixl"
                                : fixity.associativity == ast::Associativity::Right ? "infixr"
                                                                                    : "infix";
    return (name != nullptr ? quote(name->spelling()) : "prefix '-'") + " (" + keyword + " " +
           std::to_string(fixity.precedence) + ")";
}

bool binds_left(const ast::Fixity& left, const ast::Fixity& right) {
    return left.precedence > right.precedence || both_associate(left, right, ast::Associativity::Left);
}

bool binds_right(const ast::Fixity& left, const ast::Fixity& right) {
    return left.precedence < right.precedence || both_associate(left, right, ast::Associativity::Right);
}

void report_unmixable(const Operator& left, const Operator& right, const Span& span, Diagnostics& diagnostics) {
    diagnostics
        .error(span, "precedence parsing error: cannot mix " + left.describe() + " and " + right.describe() +
                         " in the same infix expression")
        .add_hint(right.name == nullptr ? "put the negation in parentheses, as in (-1)" : "add parentheses");
}

}  // namespace mc::compiler
