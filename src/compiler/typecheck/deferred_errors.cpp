// `-fdefer-type-errors`.
//
// Note [Deferred errors]
// Each expression and each function's definition gets a Deferral, which the constraints that it states point at. An
// error is kept there, and once the module is complete the whole expression is replaced by a call that raises it. What
// is around it sees a value of the type that it expected, so no ill-typed code is left. An error outside any of them,
// or in a written type, still ends the compilation.
//
// GHC forces the proof of an equality where its scope starts, and a dictionary only where it is used. So a mismatch
// goes to the outermost expression of its scope, and a missing instance to the innermost.
#include "compiler/typecheck/checker.hpp"

namespace mc::compiler::types {

typed::Expression* Checker::check_deferring(const Type* expected, const BodyChecker& check_body) {
    if (derived_ != nullptr) return check_body(expected);
    Deferral& own = deferrals_.emplace_back(Deferral{expected, &solver_.scope()});
    Deferral* outer = std::exchange(deferral_, &own);
    own.outermost = outer != nullptr && outer->scope == own.scope ? outer->outermost : &own;
    own.expression = check_body(expected);
    deferral_ = outer;
    return own.expression;
}

// Inner ones first, since a node may stand for several expressions, and its type must be that of the outermost.
void Checker::raise_deferred_errors() {
    for (auto deferral = deferrals_.rbegin(); deferral != deferrals_.rend(); ++deferral) {
        const std::optional<Diagnostic>& error = deferral->error;
        if (!error) continue;
        std::string message = error->span.describe() + ": error: " + error->message + "\n(deferred type error)";
        *deferral->expression =
            *builder_.call(known_.type_error, {builder_.address(std::move(message))}, deferral->type, error->span);
    }
}

}  // namespace mc::compiler::types
