#include "compiler/typecheck/type_printer.hpp"

#include <algorithm>
#include "compiler/syntax/builtin_names.hpp"
#include "compiler/typecheck/families.hpp"

namespace mc::compiler::types {
namespace {

// Sharing lets a short program have a type that would take exponential space to print.
constexpr std::size_t kLongestTypeText = 600;

}  // namespace

std::string TypePrinter::show(const Type* type) {
    text_.clear();
    print(type, Place::Alone);
    return text_;
}

void TypePrinter::print(const Type* type, Place place) {
    if (text_.size() > kLongestTypeText) {
        text_ += "...";
        return;
    }
    Types arguments;
    for (;;) {
        type = follow_solutions(type);
        if (const auto* alias = type->as<Alias>()) {
            type = alias->written;
        } else if (const auto* application = type->as<Application>()) {
            arguments.push_back(application->argument);
            type = application->function;
        } else if (const auto* family = type->as<FamilyApplication>()) {
            const Type* reduct = reduce(*family);
            if (reduct == nullptr)
                arguments.insert(arguments.end(), family->arguments.rbegin(), family->arguments.rend());
            type = reduct != nullptr ? reduct : family->constructor;
        } else {
            break;
        }
    }
    if (const auto* forall = type->as<Forall>()) return print_forall(*forall, place);
    std::reverse(arguments.begin(), arguments.end());
    print_application(type, arguments, place);
}

void TypePrinter::print_forall(const Forall& forall, Place place) {
    if (place != Place::Alone) text_ += '(';
    if (!forall.variables.empty()) {
        text_ += "forall";
        for (const TypeVariable* variable : forall.variables) text_ += ' ' + name_of(variable);
        text_ += ". ";
    }
    if (!forall.context.empty()) {
        const bool is_single = forall.context.size() == 1;
        print_between(is_single ? "" : "(", forall.context, is_single ? " => " : ") => ");
    }
    print(forall.body, Place::Alone);
    if (place != Place::Alone) text_ += ')';
}

void TypePrinter::print_application(const Type* head, const Types& arguments, Place place) {
    using Sort = TypeConstructor::Sort;
    const auto* constructor = head->as<TypeConstructor>();
    if (constructor != nullptr && arguments.size() == constructor->parameters.size()) {
        switch (constructor->sort) {
        case Sort::Function: return print_infix(arguments, "->", Place::Alone, place != Place::Alone);
        case Sort::Equality: return print_infix(arguments, "~", Place::LeftOfArrow, place != Place::Alone);
        case Sort::List: return print_between("[", arguments, "]");
        case Sort::Tuple: return print_between("(", arguments, ")");
        case Sort::UnboxedTuple: return print_between("(# ", arguments, " #)");
        case Sort::Data:
        case Sort::Newtype:
        case Sort::Synonym:
        case Sort::TypeFamily:
        case Sort::DataFamily:
        case Sort::Class: break;
        }
    }
    if (constructor != nullptr && constructor->name == ast::implicit_class_name() && arguments.size() == 2) {
        if (const auto* label = resolve(arguments[0])->as<TypeConstructor>()) {
            text_ += "?" + std::string(ast::symbol_text(label->name)) + " :: ";
            return print(arguments[1], Place::Alone);
        }
    }
    const std::string& name = name_of(head);
    const bool is_operator = name.find_first_of("!#$%&*+./<=>?@\\^|-~:") == (name.starts_with('\'') ? 1 : 0);

    if (is_operator && arguments.size() == 2)
        return print_infix(arguments, name, Place::Argument, place != Place::Alone);
    const bool needs_parentheses = place == Place::Argument && !arguments.empty();
    if (needs_parentheses) text_ += '(';
    text_ += is_operator ? "(" + name + ")" : name;
    for (const Type* argument : arguments) {
        text_ += ' ';
        print(argument, Place::Argument);
    }
    if (needs_parentheses) text_ += ')';
}

void TypePrinter::print_between(const char* open, const Types& items, const char* close) {
    text_ += open;
    const char* separator = "";
    for (const Type* item : items) {
        text_ += std::exchange(separator, ", ");
        print(item, Place::Alone);
    }
    text_ += close;
}

void TypePrinter::print_infix(const Types& operands, const std::string& symbol, Place right, bool needs_parentheses) {
    if (needs_parentheses) text_ += '(';
    print(operands[0], Place::LeftOfArrow);
    text_ += ' ' + symbol + ' ';
    print(operands[1], right);
    if (needs_parentheses) text_ += ')';
}

// A second constructor with a spelling is qualified; a second variable is numbered, as every unknown is.
const std::string& TypePrinter::name_of(const Type* type) {
    const auto [entry, is_new] = names_.try_emplace(type);
    std::string& name = entry->second;
    if (!is_new) return name;
    if (const auto* constructor = type->as<TypeConstructor>()) {
        name = constructor->name.text.str();
        if (!taken_.insert(name).second) name = constructor->name.qualified();
        return name;
    }
    const auto* variable = type->as<TypeVariable>();
    const std::string stem = variable != nullptr ? variable->name.text.str() : "t";
    name = variable != nullptr ? stem : stem + "0";
    for (int suffix = 1; !taken_.insert(name).second; ++suffix) name = stem + std::to_string(suffix);
    return name;
}

}  // namespace mc::compiler::types
