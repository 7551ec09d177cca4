#include "compiler/syntax/dump.hpp"

#include <unordered_map>

namespace mc::compiler::ast {
namespace {

// `print` is overloaded for every part of the tree, and prints its arguments in order.
class TreePrinter {
public:
    template <class First, class Second, class... Rest>
    void print(const First& first, const Second& second, const Rest&... rest) {
        print(first);
        print(second, rest...);
    }

    void print(const Expression& node);
    void print(const Pattern& node);
    void print(const Type& node);
    void print(const Module& module);

    std::string take() { return std::move(text_); }

private:
    template <class T>
    struct Joined {
        const std::vector<T>& items;
        const char* separator;
        const char* opening;  // Left out, with the closing, if there are no items.
        const char* closing;
    };

    template <class T>
    static Joined<T> joined(const std::vector<T>& items, const char* separator, const char* opening = "",
                            const char* closing = "") {
        return {items, separator, opening, closing};
    }

    template <class T>
    static Joined<T> each_after_blank(const std::vector<T>& items) {
        return joined(items, " ", " ");
    }

    template <class T>
    void print(const Joined<T>& list) {
        for (const T& item : list.items) print(&item == list.items.data() ? list.opening : list.separator, item);
        if (!list.items.empty()) print(list.closing);
    }

    template <class T>
    void print(const T* node) {
        if (node != nullptr) print(*node);
    }

    template <class Operand>
    void print(const OperatorChain<Operand>& chain) {
        for (std::size_t index = 0; index < chain.links.size(); ++index) {
            index == 0 ? print("<") : print(" ", chain.operators[index - 1], " ");
            print(chain.links[index].negation != Span() ? "-" : "", chain.links[index].operand);
        }
        print(">");
    }

    template <class Value>
    void print(const RecordField<Value>& field) {
        print(field.field, field.value != nullptr ? " = " : "", field.value);
    }

    template <class Record>
    void print_record(const Record& record) {
        print("(", record.constructor, " {", joined(record.fields, ", "), record.has_wildcard ? " ..})" : "})");
    }

    template <class Tuple>
    void print_tuple(const Tuple& tuple) {
        print(tuple.is_unboxed ? "(# " : "(", joined(tuple.elements, ", "), tuple.is_unboxed ? " #)" : ")");
    }

    void print(const char* text) { text_ += text; }
    void print(const std::string& text) { text_ += text; }
    void print(Symbol symbol) { text_ += symbol.view(); }

    // Locals are numbered by first appearance, so that a dump does not depend on what was compiled before.
    void print(const Ident& ident) {
        if (ident.name.unique == 0) return print(ident.name.is_global() ? ident.name.qualified() : ident.spelling());
        const std::size_t number = numbers_.try_emplace(ident.name.unique, numbers_.size() + 1).first->second;
        print(ident.name.text, "_", std::to_string(number));
    }

    void print(const Literal& literal) {
        const std::string exponent = "e" + std::to_string(literal.exponent);
        const std::string character = "'\\" + std::to_string(literal.character) + "'";
        switch (literal.kind) {
        case LiteralKind::Integer: return print(literal.text);
        case LiteralKind::Fraction: return print(literal.text, exponent);
        case LiteralKind::Character: return print(character);
        case LiteralKind::String: return print_quoted(literal.text, "\"");
        case LiteralKind::UnboxedInt: return print(literal.text, "#");
        case LiteralKind::UnboxedWord: return print(literal.text, "##");
        case LiteralKind::UnboxedFloat: return print(literal.text, exponent, "#");
        case LiteralKind::UnboxedDouble: return print(literal.text, exponent, "##");
        case LiteralKind::UnboxedCharacter: return print(character, "#");
        case LiteralKind::UnboxedString: return print_quoted(literal.text, "\"#");
        }
    }

    void print_quoted(std::string_view bytes, const char* closing) {
        print("\"");
        for (const char byte : bytes) {
            const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
            print(is_plain ? std::string(1, byte) : "\\" + std::to_string(static_cast<unsigned char>(byte)) + ";");
        }
        print(closing);
    }

    void print(const TypeBinder& binder) {
        binder.kind != nullptr ? print("(", binder.variable, " :: ", binder.kind, ")") : print(binder.variable);
    }

    void print_quantifier(const std::vector<TypeBinder>& variables, const Context& context) {
        print(joined(variables, " ", "forall ", ". "), joined(context, ", ", "", " => "));
    }

    void print(const Statement& statement) {
        if (statement.pattern != nullptr) print(statement.pattern, " <- ");
        statement.bindings != nullptr ? print("let ", statement.bindings) : print(statement.expression);
    }

    void print(const GuardedBody& guarded) { print(joined(guarded.guards, ", ", "| ", " "), "= ", guarded.body); }

    void print(const Clause& clause) {
        print(joined(clause.patterns, " ", "", " "), joined(clause.right.bodies, " "));
        if (clause.right.where != nullptr) print(" where ", clause.right.where);
    }

    void print(const Binding& binding) {
        for (const Binder& binder : binding.binders) {
            if (binder.signature != nullptr) print(binder.variable, " :: ", binder.signature, "; ");
        }
        for (const Clause& clause : binding.clauses) {
            if (&clause != binding.clauses.data()) print("; ");
            binding.is_function() ? print(binding.binders.front().variable) : print(binding.pattern);
            print(" ", clause);
        }
    }

    void print(const Bindings& bindings) { print("{", joined(bindings.items, "; "), "}"); }

    void print(const FieldDeclaration& field) {
        if (!field.label.name.text.empty()) print(field.label, "::");
        print(field.is_strict ? "!" : "", field.type);
    }

    void print(const ConstructorDeclaration& constructor) {
        print_quantifier(constructor.variables, constructor.context);
        print(constructor.name, each_after_blank(constructor.fields));
        if (constructor.result != nullptr) print(" :: ", constructor.result);
    }

    void print(const Equation& equation) { print(equation.left, " = ", equation.right); }
    void print(const Deriving& deriving) { print(deriving.type_class); }
    void print(const MethodDeclaration& method) { print(method.name, " :: ", method.type); }

    void print(const InstanceDeclaration& instance) {
        print("instance ");
        print_quantifier(instance.variables, instance.context);
        print(instance.type_class, each_after_blank(instance.arguments), " ", instance.methods, "\n");
    }

    std::string text_;
    std::unordered_map<std::uint32_t, std::size_t> numbers_;
};

void TreePrinter::print(const Type& node) {
    switch (node.kind) {
    case TypeKind::Variable: return print(node.as<VariableType>().variable);
    case TypeKind::Constructor: return print(node.as<ConstructorType>().constructor);
    case TypeKind::Application:
        return print("(", node.as<ApplicationType>().function, " ", node.as<ApplicationType>().argument, ")");
    case TypeKind::Function:
        return print("(", node.as<FunctionType>().parameter, " -> ", node.as<FunctionType>().result, ")");
    case TypeKind::Tuple: return print_tuple(node.as<TupleType>());
    case TypeKind::Forall:
        print("(");
        print_quantifier(node.as<ForallType>().variables, node.as<ForallType>().context);
        return print(node.as<ForallType>().body, ")");
    case TypeKind::Kinded: return print("(", node.as<KindedType>().type, " :: ", node.as<KindedType>().annotation, ")");
    case TypeKind::Wildcard: return print("_");
    case TypeKind::Operators: return print(node.as<OperatorsType>().chain);
    }
}

void TreePrinter::print(const Pattern& node) {
    switch (node.kind) {
    case PatternKind::Wildcard: return print("_");
    case PatternKind::Variable: return print(node.as<VariablePattern>().variable);
    case PatternKind::Literal: return print(node.as<LiteralPattern>().literal);
    case PatternKind::Constructor: {
        const auto& applied = node.as<ConstructorPattern>();
        if (applied.arguments.empty()) return print(applied.constructor);
        return print("(", applied.constructor, each_after_blank(applied.arguments), ")");
    }
    case PatternKind::Record: return print_record(node.as<RecordPattern>());
    case PatternKind::Tuple: return print_tuple(node.as<TuplePattern>());
    case PatternKind::List: return print("[", joined(node.as<ListPattern>().elements, ", "), "]");
    case PatternKind::As: return print(node.as<AsPattern>().variable, "@", node.as<AsPattern>().pattern);
    case PatternKind::Lazy: return print("~", node.as<LazyPattern>().pattern);
    case PatternKind::Bang: return print("!", node.as<BangPattern>().pattern);
    case PatternKind::View:
        return print("(", node.as<ViewPattern>().function, " -> ", node.as<ViewPattern>().pattern, ")");
    case PatternKind::NPlusK:
        return print("(", node.as<NPlusKPattern>().variable, " + ", node.as<NPlusKPattern>().amount, ")");
    case PatternKind::Typed:
        return print("(", node.as<TypedPattern>().pattern, " :: ", node.as<TypedPattern>().type, ")");
    case PatternKind::Operators: return print(node.as<OperatorsPattern>().chain);
    }
}

void TreePrinter::print(const Expression& node) {
    using Kind = ExpressionKind;
    switch (node.kind) {
    case Kind::Variable: return print(node.as<Variable>().variable);
    case Kind::Constructor: return print(node.as<Constructor>().constructor);
    case Kind::Literal: return print(node.as<LiteralExpression>().literal);
    case Kind::Application:
        return print("(", node.as<Application>().function, " ", node.as<Application>().argument, ")");
    case Kind::TypeApplication:
        return print("(", node.as<TypeApplication>().function, " @", node.as<TypeApplication>().argument, ")");
    case Kind::Negation: return print("(-", node.as<Negation>().operand, ")");
    case Kind::LeftSection:
        return print("(", node.as<LeftSection>().operand, " `", node.as<LeftSection>().function, "`)");
    case Kind::RightSection:
        return print("(`", node.as<RightSection>().function, "` ", node.as<RightSection>().operand, ")");
    case Kind::Lambda:
        return print("(\\", joined(node.as<Lambda>().patterns, " "), " -> ", node.as<Lambda>().body, ")");
    case Kind::LambdaCase: return print("\\case {", joined(node.as<LambdaCase>().alternatives, "; "), "}");
    case Kind::Let: return print("(let ", node.as<Let>().bindings, " in ", node.as<Let>().body, ")");
    case Kind::If: {
        const auto& choice = node.as<If>();
        return print("(if ", choice.condition, " then ", choice.then_branch, " else ", choice.else_branch, ")");
    }
    case Kind::MultiWayIf: return print("(if ", joined(node.as<MultiWayIf>().bodies, " "), ")");
    case Kind::Case:
        return print("case ", node.as<Case>().scrutinee, " of {", joined(node.as<Case>().alternatives, "; "), "}");
    case Kind::Do: return print("do {", joined(node.as<Do>().statements, "; "), "}");
    case Kind::Tuple: return print_tuple(node.as<Tuple>());
    case Kind::List: return print("[", joined(node.as<List>().elements, ", "), "]");
    case Kind::Range: {
        const auto& range = node.as<Range>();
        return print("[", range.from, range.then != nullptr ? ", " : "", range.then, " .. ", range.to, "]");
    }
    case Kind::Comprehension:
        return print("[", node.as<Comprehension>().element, " | ", joined(node.as<Comprehension>().qualifiers, ", "),
                     "]");
    case Kind::RecordConstruction: return print_record(node.as<RecordConstruction>());
    case Kind::RecordUpdate:
        return print("(", node.as<RecordUpdate>().record, " {", joined(node.as<RecordUpdate>().fields, ", "), "})");
    case Kind::Typed: return print("(", node.as<Typed>().expression, " :: ", node.as<Typed>().type, ")");
    case Kind::CostCentre:
        return print("({-# SCC ", node.as<CostCentre>().label, " #-} ", node.as<CostCentre>().body, ")");
    case Kind::Operators: return print(node.as<Operators>().chain);
    case Kind::Proc: return print("(proc ", node.as<Proc>().pattern, " -> ", node.as<Proc>().command, ")");
    case Kind::ArrowApplication: {
        const auto& applied = node.as<ArrowApplication>();
        return print("(", applied.arrow, applied.is_higher_order ? " -<< " : " -< ", applied.input, ")");
    }
    case Kind::ArrowForm:
        return print("(| ", node.as<ArrowForm>().function, each_after_blank(node.as<ArrowForm>().commands), " |)");
    }
}

void TreePrinter::print(const Module& module) {
    print("module ", module.name, "\n");
    for (const Import& import : module.imports) print("import ", import.module, "\n");
    for (const DataDeclaration& data : module.data_types) {
        print(data.is_newtype ? "newtype " : "data ", data.name, each_after_blank(data.parameters),
              data.instance_head != nullptr ? " for " : "", data.instance_head, joined(data.constructors, " | ", " = "),
              joined(data.derivings, ", ", " deriving "), "\n");
    }
    for (const SynonymDeclaration& synonym : module.synonyms) {
        print("type ", synonym.name, each_after_blank(synonym.parameters), " = ", synonym.type, "\n");
    }
    for (const FamilyDeclaration& family : module.families) {
        print(family.is_data ? "data" : "type", " family ", family.name, each_after_blank(family.parameters),
              joined(family.equations, "; ", " where {", "}"), "\n");
    }
    for (const Equation& equation : module.equations) print("type instance ", equation, "\n");
    for (const ClassDeclaration& declared : module.classes) {
        print("class ", joined(declared.context, ", ", "", " => "), declared.name,
              each_after_blank(declared.parameters), " {", joined(declared.methods, "; "), "} ", declared.defaults,
              "\n");
    }
    for (const InstanceDeclaration& instance : module.instances) print(instance);
    for (const StandaloneDeriving& deriving : module.derivings) print("deriving ", deriving.instance);
    if (module.defaults) print("default (", joined(module.defaults->types, ", "), ")\n");
    for (const ForeignDeclaration& foreign : module.foreigns) {
        print("foreign import \"", foreign.entity, "\" ", foreign.name, " :: ", foreign.type, "\n");
    }
    print(joined(module.bindings.items, "\n", "", "\n"));
}

template <class Tree>
std::string printed(const Tree& tree) {
    TreePrinter printer;
    printer.print(tree);
    return printer.take();
}

}  // namespace

std::string dump(const Module& module) { return printed(module); }
std::string dump(const Expression& expression) { return printed(expression); }
std::string dump(const Pattern& pattern) { return printed(pattern); }
std::string dump(const Type& type) { return printed(type); }

}  // namespace mc::compiler::ast
