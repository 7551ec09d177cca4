// Generic and Generic1: an equation for the type's representation, and the conversions to and from it.
#include "compiler/derive/stock.hpp"
#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler::deriving {
namespace {

Name generics_name(std::string_view text) { return Name::global("GHC.Generics", text); }

// A part of a representation: its type, a value of it made from the fields, and a pattern that gives the fields back.
struct GenericPart {
    ast::Type* type;
    ast::Expression* value;
    ast::Pattern* pattern;
};

class GenericDeriver {
public:
    explicit GenericDeriver(Derivation& derivation)
        : derivation_(derivation),
          code_(derivation.code),
          declarations_(derivation.declarations),
          is_container_(derivation.type_class == code_.known.generic_container_class) {}

    void run() {
        const ast::DataDeclaration& data = derivation_.data;
        for (const Constructor& constructor : data.constructors) add_constructor(constructor);
        const Name& name = declarations_.expand(subject()).head->as<ast::ConstructorType>().constructor.name;
        const char* package = name.module == "GHC.Types"                  ? "ghc-prim"
                              : derivation_.module.name == "GHC.Generics" ? "base"
                                                                          : "main";
        ast::Type* meta = promoted("MetaData", {symbol(name.text.view()), symbol(written_name(name.module).view()),
                                                symbol(package), truth(data.is_newtype)});
        ast::Type* sum = alternatives_.empty() ? code_.type(generics_name("V1")) : add_sum(0, alternatives_.size());
        const std::string suffix = is_container_ ? "1" : "";
        ast::InstanceDeclaration& instance = derivation_.instance;
        derivation_.module.equations.push_back({instance.span, instance.variables,
                                                code_.type(generics_name("Rep" + suffix), {&subject()}),
                                                with_metadata("D", meta, sum)});

        std::vector<ast::Clause> from;
        std::vector<ast::Clause> to;
        for (const Alternative& each : alternatives_) {
            from.push_back(code_.clause({each.original}, each.part.value));
            to.push_back(code_.clause({each.part.pattern}, each.rebuilt));
        }
        const Names value = Code::fresh("x", 2);
        derivation_.define("from" + suffix, {code_.bind(value[0])},
                           code_.call(generics_name("M1"), {code_.match(code_.use(value[0]), from)}));
        derivation_.define("to" + suffix, {code_.is(generics_name("M1"), {code_.bind(value[1])})},
                           code_.match(code_.use(value[1]), to));
    }

private:
    struct Alternative {
        GenericPart part;
        ast::Pattern* original;
        ast::Expression* rebuilt;
    };

    ast::Type& subject() const { return *derivation_.instance.arguments.back(); }
    ast::Type* symbol(std::string_view text) { return code_.type(ast::symbol_name(text)); }
    ast::Type* truth(bool value) {
        return code_.type(ast::promoted_name(value ? code_.known.true_value : code_.known.false_value));
    }
    ast::Type* promoted(std::string_view text, const std::vector<ast::Type*>& arguments = {}) {
        return code_.type(ast::promoted_name(generics_name(text)), arguments);
    }
    ast::Type* with_metadata(std::string_view sort, ast::Type* meta, ast::Type* type) {
        return code_.type(generics_name("M1"), {code_.type(generics_name(sort)), meta, type});
    }

    GenericPart wrap(std::string_view constructor, ast::Type* type, const GenericPart& inner) {
        return {type, code_.call(generics_name(constructor), {inner.value}),
                code_.is(generics_name(constructor), {inner.pattern})};
    }

    // Sums and products are balanced trees, with the smaller half on the left.
    ast::Type* add_sum(std::size_t first, std::size_t count) {
        if (count == 1) return alternatives_[first].part.type;
        ast::Type* left = add_sum(first, count / 2);
        ast::Type* right = add_sum(first + count / 2, count - count / 2);
        for (std::size_t index = 0; index < count; ++index) {
            GenericPart& part = alternatives_[first + index].part;
            part = wrap(index < count / 2 ? "L1" : "R1", nullptr, part);
        }
        return code_.type(generics_name(":+:"), {left, right});
    }

    GenericPart product(std::span<const GenericPart> parts) {
        if (parts.empty())
            return {code_.type(generics_name("U1")), code_.use(generics_name("U1")), code_.is(generics_name("U1"))};
        if (parts.size() == 1) return parts.front();
        const GenericPart left = product(parts.first(parts.size() / 2));
        const GenericPart right = product(parts.subspan(parts.size() / 2));
        const Name pair = generics_name(":*:");
        return {code_.type(pair, {left.type, right.type}), code_.call(pair, {left.value, right.value}),
                code_.is(pair, {left.pattern, right.pattern})};
    }

    void add_constructor(const Constructor& constructor) {
        const ast::Type& result = *declarations_.result_of(derivation_.data, constructor);
        bindings_.clear();
        declarations_.match(result, subject(), bindings_);
        const ast::Type* last = is_container_ ? declarations_.split_last(result).second : nullptr;
        const auto* variable = last != nullptr ? ast::spine_of(*last).head->try_as<ast::VariableType>() : nullptr;
        element_ = variable != nullptr ? variable->variable.name : Name();

        const Names given = Code::fresh("a", constructor.fields.size());
        const Names found = Code::fresh("b", constructor.fields.size());
        std::vector<GenericPart> parts;
        Expressions rebuilt;
        for (const ast::FieldDeclaration& field : constructor.fields) {
            const std::size_t index = parts.size();
            GenericPart part{nullptr, code_.use(given[index]), code_.bind(found[index])};
            rebuilt.push_back(code_.use(found[index]));
            if (ast::mentions(*field.type, element_)) {
                part.type = container_type(*field.type);
                if (!derivation_.obstacle.empty()) return;
                part.value = code_.apply(converter(*field.type, true), {part.value});
                rebuilt.back() = code_.apply(converter(*field.type, false), {rebuilt.back()});
            } else {
                part = plain_field(*field.type, part);
            }
            parts.push_back(wrap("M1", with_metadata("S", field_metadata(field), part.type), part));
        }
        const GenericPart fields = product(parts);
        const Name& name = constructor.name.name;
        ast::Type* meta = promoted(
            "MetaCons", {symbol(name.text.view()), fixity_metadata(constructor), truth(constructor.is_record)});
        alternatives_.push_back({wrap("M1", with_metadata("C", meta, fields.type), fields),
                                 code_.is(name, code_.bind(given)), code_.call(name, rebuilt)});
    }

    GenericPart plain_field(ast::Type& type, const GenericPart& part) {
        const ast::Type* head = declarations_.expand(type).head;
        if (head->kind == ast::TypeKind::Forall)
            derivation_.obstacle = "a field has the polymorphic type " + quote(ast::spell(type));
        const auto* named = head->try_as<ast::ConstructorType>();
        for (const std::string primitive : {"Int", "Word", "Char", "Float", "Double"}) {
            if (named == nullptr || named->constructor.name != Name::global("GHC.Prim", primitive + "#")) continue;
            return wrap("U" + primitive, code_.type(generics_name("U" + primitive)), part);
        }
        return wrap("K1",
                    code_.type(generics_name("K1"),
                               {code_.type(generics_name("R")), declarations_.substitute(&type, bindings_)}),
                    part);
    }

    // For a type that mentions the element: `a` is Par1, `f a` is `Rec1 f`, and `f (g a)` is `f :.: Rec1 g`.
    ast::Type* container_type(const ast::Type& type) {
        const auto [function, argument] = declarations_.split_last(type);
        const bool is_element = declarations_.expand(type).head->kind == ast::TypeKind::Variable;
        if (function != nullptr ? ast::mentions(*function, element_) : !is_element) {
            derivation_.obstacle =
                "a field uses " + quote(element_.text.view()) + " other than as the last argument of a type";
        }
        if (function == nullptr) return code_.type(generics_name("Par1"));
        ast::Type* outer = declarations_.substitute(function, bindings_);
        if (declarations_.split_last(*argument).first == nullptr) return code_.type(generics_name("Rec1"), {outer});
        return code_.type(generics_name(":.:"), {outer, container_type(*argument)});
    }

    ast::Expression* converter(const ast::Type& type, bool is_inward) {
        const auto [function, argument] = declarations_.split_last(type);
        const auto wrapper = [&](const std::string& text) {
            return code_.use(generics_name(is_inward ? text : "un" + text));
        };
        if (function == nullptr) return wrapper("Par1");
        if (declarations_.split_last(*argument).first == nullptr) return wrapper("Rec1");
        ast::Expression* mapped =
            code_.call(method_of(code_.known.functor_class, "fmap"), {converter(*argument, is_inward)});
        return code_.call(Name::global("GHC.Base", "."),
                          is_inward ? Expressions{wrapper("Comp1"), mapped} : Expressions{mapped, wrapper("Comp1")});
    }

    ast::Type* field_metadata(const ast::FieldDeclaration& field) {
        const Symbol label = ast::label_of(field.label.name.text);
        ast::Type* name = label.empty()
                              ? code_.type(ast::promoted_name(ast::maybe_name("Nothing")))
                              : code_.type(ast::promoted_name(ast::maybe_name("Just")), {symbol(label.view())});
        return promoted("MetaSel", {name, promoted("NoSourceUnpackedness"),
                                    promoted(field.is_strict ? "SourceStrict" : "NoSourceStrictness"),
                                    promoted(field.is_strict ? "DecidedStrict" : "DecidedLazy")});
    }

    ast::Type* fixity_metadata(const Constructor& constructor) {
        const bool is_cons = constructor.name.name == ast::cons_name();
        if (!constructor.is_infix && !is_cons) return promoted("PrefixI");
        const auto [side, precedence] = constructor.fixity;  // GHC 9.0 gives `:` the default one.
        const char* associativity = side == ast::Associativity::Left    ? "LeftAssociative"
                                    : side == ast::Associativity::Right ? "RightAssociative"
                                                                        : "NotAssociative";
        return promoted("InfixI", {promoted(associativity), code_.type(ast::builtin_name(std::to_string(precedence)))});
    }

    Derivation& derivation_;
    Code& code_;
    Declarations& declarations_;
    bool is_container_;
    std::vector<Alternative> alternatives_;
    Declarations::Arguments bindings_;  // From the variables of the constructor at hand to the instance's types.
    Name element_;                      // Its last variable, for Generic1.
};

}  // namespace

void derive_generic(Derivation& derivation) { GenericDeriver(derivation).run(); }

}  // namespace mc::compiler::deriving
