#include "compiler/core/print.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace mc::compiler::core {
namespace {

// Deeper code is indented no further, so that the text stays linear in the size of the program.
constexpr std::size_t kDeepestIndent = 40;

class Printer {
public:
    std::string print(const Module& module) {
        text_ = "module " + module.name.str() + "\n";
        for (const Binding& binding : module.bindings) {
            numbers_.clear();
            text_ += "\n" + binding.name.text.str() + pragma(binding.inlining) + " =";
            block(*binding.value);
            text_ += '\n';
        }
        return std::move(text_);
    }

private:
    static const char* pragma(Inlining inlining) {
        if (inlining == Inlining::Default) return "";
        return inlining == Inlining::Always ? " [inline]" : " [noinline]";
    }

    template <class... Nodes>
    static bool is_one_of(const Expression& expression) {
        return (std::holds_alternative<Nodes>(expression.node) || ...);
    }

    void new_line() { text_ += '\n' + std::string(2 * std::min(depth_, kDeepestIndent), ' '); }

    // After `=` or `->`: on the same line if it is simple, and otherwise indented on the next.
    void block(const Expression& expression) {
        ++depth_;
        if (is_one_of<Let, Case, Attempt>(expression)) {
            new_line();
        } else {
            text_ += ' ';
        }
        write(expression);
        --depth_;
    }

    void write(const Expression& expression) {
        std::visit([&](const auto& node) { write(node, expression); }, expression.node);
    }

    void operand(const Expression& expression) {
        const bool is_bare = is_one_of<Local, Global, Literal, ConstructorUse, Results>(expression);
        if (!is_bare) text_ += '(';
        write(expression);
        if (!is_bare) text_ += ')';
    }

    void operands(const std::vector<Expression*>& expressions) {
        for (const Expression* expression : expressions) {
            text_ += ' ';
            operand(*expression);
        }
    }

    std::string number(const void* thing) {
        return std::to_string(numbers_.try_emplace(thing, numbers_.size() + 1).first->second);
    }

    std::string name(const Variable* variable) {
        const bool is_lifted = variable->type.representation == Representation::Lifted;
        return variable->name.str() + "_" + number(variable) + (is_lifted ? "" : "#");
    }

    void names(const std::vector<const Variable*>& variables) {
        for (const Variable* variable : variables) text_ += ' ' + name(variable);
    }

    void write(const Local& local, const Expression& /*whole*/) { text_ += name(local.variable); }
    void write(const Global& global, const Expression& /*whole*/) { text_ += global.name.qualified(); }
    void write(const ConstructorUse& use, const Expression& /*whole*/) { text_ += use.constructor->name.text.view(); }
    void write(const Fail& fail, const Expression& /*whole*/) { text_ += "fail " + number(fail.attempt); }

    void write(const Literal& literal, const Expression& whole) {
        if (literal.bytes) {
            text_ += '"';
            for (const char byte : *literal.bytes) {
                const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
                text_ += is_plain ? std::string(1, byte) : fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
            }
            text_ += "\"#";
        } else if (whole.type.representation == Representation::Double) {
            text_ += fmt::format("{}##", std::bit_cast<double>(literal.bits));
        } else if (whole.type.representation == Representation::Void) {
            text_ += "realWorld#";
        } else {
            text_ += std::to_string(static_cast<std::int64_t>(literal.bits)) + "#";
        }
    }

    void write(const PrimitiveCall& call, const Expression& /*whole*/) {
        text_ += "prim " + std::string(info(call.primitive).spelling);
        operands(call.arguments);
    }

    void write(const Apply& apply, const Expression& /*whole*/) {
        operand(*apply.function);
        operands(apply.arguments);
    }

    void write(const Lambda& lambda, const Expression& /*whole*/) {
        text_ += lambda.runs_on == RunsOn::Caller ? "\\" : "\\[birth]";
        names(lambda.parameters);
        text_ += " ->";
        block(*lambda.body);
    }

    void write(const Let& let, const Expression& /*whole*/) {
        for (const LocalBinding& binding : let.bindings) {
            text_ += &binding == &let.bindings.front() ? "let " : "and ";
            text_ += name(binding.variable) + pragma(binding.inlining) + " =";
            block(*binding.value);
            new_line();
        }
        write(*let.body);
    }

    void write(const Case& choice, const Expression& /*whole*/) {
        text_ += "case ";
        operand(*choice.scrutinee);
        text_ += " of";
        if (choice.binder != nullptr) names({choice.binder});
        ++depth_;
        for (const Alternative& alternative : choice.alternatives) {
            new_line();
            switch (alternative.kind) {
            case Alternative::Kind::Constructor: text_ += alternative.constructor->name.text.view(); break;
            case Alternative::Kind::Literal:
                text_ += std::to_string(static_cast<std::int64_t>(alternative.literal)) + "#";
                break;
            case Alternative::Kind::Results: text_ += "(#"; break;
            case Alternative::Kind::Default: text_ += '_'; break;
            }
            names(alternative.fields);
            text_ += alternative.kind == Alternative::Kind::Results ? " #) ->" : " ->";
            block(*alternative.body);
        }
        --depth_;
    }

    void write(const Results& results, const Expression& /*whole*/) {
        text_ += "(#";
        operands(results.values);
        text_ += " #)";
    }

    void write(const Attempt& attempt, const Expression& whole) {
        text_ += "attempt " + number(&whole) + ":";
        block(*attempt.body);
        new_line();
        text_ += "else";
        block(*attempt.fallback);
    }

    void write(const Annotated& annotated, const Expression& /*whole*/) {
        text_ += (annotated.counts_entry ? "enter <" : "push <") + annotated.centre->label.str() + ">";
        block(*annotated.body);
    }

    std::string text_;
    std::size_t depth_ = 0;
    std::unordered_map<const void*, std::size_t> numbers_;  // Of variables and Attempts, within one binding.
};

}  // namespace

std::string print(const Module& module) { return Printer().print(module); }

}  // namespace mc::compiler::core
