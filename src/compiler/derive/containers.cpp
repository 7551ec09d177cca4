// Functor, Foldable and Traversable, which follow the last type parameter into each field.
#include <algorithm>

#include "compiler/derive/stock.hpp"
#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler::deriving {
namespace {

// Where the elements are in a value.
struct Shape {
    enum class Sort : std::uint8_t {
        Nowhere,
        Element,
        Inside,    // In the last argument of some other type, which is the one part.
        Product,   // A tuple, or the constructor itself; there is a part for each field.
        Function,  // The parts are the parameter and the result.
    };

    Sort sort = Sort::Nowhere;
    std::vector<Shape> parts = {};
    Name constructor = {};  // Of a Product.

    bool has_elements() const { return sort != Sort::Nowhere; }
};

class ShapeFinder {
public:
    ShapeFinder(Derivation& derivation, const Constructor& constructor)
        : derivation_(derivation), constructor_(constructor) {}

    // Always a Product.
    Shape run() {
        Shape shape{Shape::Sort::Product, {}, constructor_.name.name};
        find_parameter();
        for (const ast::FieldDeclaration& field : constructor_.fields)
            shape.parts.push_back(shape_of(*field.type, true));
        return shape;
    }

private:
    bool is_for(const Name& type_class) const { return derivation_.type_class == type_class; }

    void object(const std::string& reason) {
        if (derivation_.obstacle.empty()) {
            derivation_.obstacle = "the constructor " + quote(constructor_.name.spelling()) + " " + reason;
        }
    }

    void find_parameter() {
        Declarations& declarations = derivation_.declarations;
        const std::vector<ast::Type*> arguments =
            ast::spine_of(*declarations.result_of(derivation_.data, constructor_)).arguments;
        const auto* last =
            arguments.empty() ? nullptr : ast::spine_of(*arguments.back()).head->try_as<ast::VariableType>();
        if (last != nullptr) {
            parameter_ = last->variable.name;
        } else if (!is_for(derivation_.code.known.foldable_class)) {
            object("fixes the last type parameter");
        }
    }

    Shape shape_of(const ast::Type& type, bool is_result) {
        if (!ast::mentions(type, parameter_)) return {};
        const auto [head, arguments] = derivation_.declarations.expand(type);
        if (const auto* forall = head->try_as<ast::ForallType>()) return shape_of(*forall->body, is_result);
        if (arguments.empty()) return ast::mentions(*head, parameter_) ? element(is_result) : Shape();

        const auto* named = head->try_as<ast::ConstructorType>();
        const Name name = named != nullptr ? named->constructor.name : Name();
        Shape shape{Shape::Sort::Inside, {}, name};
        if (name == ast::arrow_name() && arguments.size() == 2) {
            shape = {Shape::Sort::Function, {shape_of(*arguments[0], !is_result), shape_of(*arguments[1], is_result)}};
        } else if (name == ast::tuple_name(arguments.size()) || name == ast::unboxed_tuple_name(arguments.size())) {
            shape.sort = Shape::Sort::Product;
            for (const ast::Type* argument : arguments) shape.parts.push_back(shape_of(*argument, is_result));
        } else {
            const auto has_parameter = [&](const ast::Type* part) { return ast::mentions(*part, parameter_); };
            if (has_parameter(head) || std::any_of(arguments.begin(), arguments.end() - 1, has_parameter)) {
                object("uses " + quote(parameter_.text.view()) + " other than as the last argument of a type");
            }
            shape.parts.push_back(shape_of(*arguments.back(), is_result));
        }
        if (std::ranges::none_of(shape.parts, &Shape::has_elements)) return {};
        if (shape.sort == Shape::Sort::Function && !is_for(derivation_.code.known.functor_class)) {
            object("uses " + quote(parameter_.text.view()) + " in a function type");
        }
        return shape;
    }

    Shape element(bool is_result) {
        if (!is_result) object("uses " + quote(parameter_.text.view()) + " in the argument of a function");
        return {Shape::Sort::Element};
    }

    Derivation& derivation_;
    const Constructor& constructor_;
    Name parameter_;
};

// The code of one clause of a method, in which `function_` is what to do with each element.
class ElementWalk {
public:
    explicit ElementWalk(Derivation& derivation) : derivation_(derivation), code_(derivation.code) {}

    ast::Pattern* function() { return code_.bind(function_); }

    ast::Expression* map(const Shape& shape, ast::Expression* value) {
        switch (shape.sort) {
        case Shape::Sort::Nowhere: break;
        case Shape::Sort::Element: return code_.call(function_, {value});
        case Shape::Sort::Inside:
            return code_.call(derivation_.method("fmap"), {as_function(shape, &ElementWalk::map), value});
        case Shape::Sort::Product:
            return open(shape, value, [&](const Names& fields) {
                Expressions mapped;
                for (const Name& field : fields) mapped.push_back(map(shape.parts[mapped.size()], code_.use(field)));
                return code_.call(shape.constructor, mapped);
            });
        case Shape::Sort::Function: {
            const Name argument = Code::fresh("x");
            ast::Expression* result = code_.apply(value, {map(shape.parts[0], code_.use(argument))});
            return code_.lambda({code_.bind(argument)}, map(shape.parts[1], result));
        }
        }
        return value;
    }

    ast::Expression* fold_right(const Shape& shape, ast::Expression* value, ast::Expression* rest) {
        if (shape.sort == Shape::Sort::Element) return code_.call(function_, {value, rest});
        if (shape.sort == Shape::Sort::Inside) {
            const Names inner = Code::fresh("x", 2);
            ast::Expression* step =
                shape.parts[0].sort == Shape::Sort::Element
                    ? code_.use(function_)
                    : code_.lambda(code_.bind(inner),
                                   fold_right(shape.parts[0], code_.use(inner[0]), code_.use(inner[1])));
            return code_.call(derivation_.method("foldr"), {step, rest, value});
        }
        if (shape.sort != Shape::Sort::Product) return rest;
        return open(shape, value, [&](const Names& fields) {
            for (std::size_t left = fields.size(); left > 0; --left) {
                rest = fold_right(shape.parts[left - 1], code_.use(fields[left - 1]), rest);
            }
            return rest;
        });
    }

    ast::Expression* fold_map(const Shape& shape, ast::Expression* value) {
        if (shape.sort != Shape::Sort::Product) return descend(shape, value, "foldMap", &ElementWalk::fold_map);
        return open(shape, value, [&](const Names& fields) {
            ast::Expression* total = nullptr;
            for (std::size_t left = fields.size(); left > 0; --left) {
                if (!shape.parts[left - 1].has_elements()) continue;
                ast::Expression* part = fold_map(shape.parts[left - 1], code_.use(fields[left - 1]));
                total = total == nullptr ? part : code_.call(code_.known.combine, {part, total});
            }
            return total != nullptr ? total : code_.use(code_.known.empty);
        });
    }

    ast::Expression* traverse(const Shape& shape, ast::Expression* value) {
        if (shape.sort != Shape::Sort::Product) return descend(shape, value, "traverse", &ElementWalk::traverse);
        return open(shape, value, [&](Names fields) {
            Expressions effects;
            Names results;
            for (std::size_t index = 0; index < fields.size(); ++index) {
                if (!shape.parts[index].has_elements()) continue;
                effects.push_back(traverse(shape.parts[index], code_.use(fields[index])));
                fields[index] = results.emplace_back(Code::fresh("y"));
            }
            return lift(code_.lambda(code_.bind(results), code_.call(shape.constructor, code_.use(fields))), effects);
        });
    }

private:
    using Walk = ast::Expression* (ElementWalk::*)(const Shape&, ast::Expression*);

    template <class Body>
    ast::Expression* open(const Shape& product, ast::Expression* value, Body body) {
        const Names fields = Code::fresh("a", product.parts.size());
        ast::Clause alternative = code_.clause({code_.is(product.constructor, code_.bind(fields))}, body(fields));
        if (value != nullptr) return code_.match(value, {std::move(alternative)});
        outermost = alternative.patterns.front();
        return alternative.right.bodies.front().body;
    }

    // What `walk` does with the part of an Inside.
    ast::Expression* as_function(const Shape& inside, Walk walk) {
        if (inside.parts[0].sort == Shape::Sort::Element) return code_.use(function_);
        const Name inner = Code::fresh("x");
        return code_.lambda({code_.bind(inner)}, (this->*walk)(inside.parts[0], code_.use(inner)));
    }

    ast::Expression* descend(const Shape& shape, ast::Expression* value, std::string_view method, Walk walk) {
        if (shape.sort == Shape::Sort::Element) return code_.call(function_, {value});
        return code_.call(derivation_.method(method), {as_function(shape, walk), value});
    }

    ast::Expression* lift(ast::Expression* function, const Expressions& effects) {
        const Known& known = code_.known;
        if (effects.empty()) return code_.call(known.pure, {function});
        if (effects.size() == 1) return code_.call(method_of(known.functor_class, "fmap"), {function, effects[0]});
        ast::Expression* total = code_.call(known.lift_two, {function, effects[0], effects[1]});
        for (std::size_t index = 2; index < effects.size(); ++index)
            total = code_.call(known.apply, {total, effects[index]});
        return total;
    }

    Derivation& derivation_;
    Code& code_;
    Name function_ = Code::fresh("f");

public:
    // A walk that is given no value leaves here the pattern that the clause must match.
    ast::Pattern* outermost = nullptr;
};

// `body_of(walk, shape, parameters)` gives a clause's body, and may add parameters between the function and the value.
template <class BodyOf>
void define_walk(Derivation& derivation, std::string_view method, BodyOf body_of) {
    std::vector<ast::Clause> clauses;
    for (const Constructor& constructor : derivation.data.constructors) {
        const Shape shape = ShapeFinder(derivation, constructor).run();
        if (!derivation.obstacle.empty()) return;
        ElementWalk walk(derivation);
        Patterns parameters = {walk.function()};
        ast::Expression* body = body_of(walk, shape, parameters);
        parameters.push_back(walk.outermost);
        clauses.push_back(derivation.code.clause(parameters, body));
    }
    derivation.define(method, std::move(clauses));
}

}  // namespace

void derive_functor(Derivation& derivation) {
    Code& code = derivation.code;
    if (derivation.data.constructors.empty()) {
        const Name value = Code::fresh("x");
        return derivation.define("fmap", {code.anything(), code.bind(value)}, code.match(code.use(value), {}));
    }
    define_walk(derivation, "fmap",
                [](ElementWalk& walk, const Shape& shape, Patterns&) { return walk.map(shape, nullptr); });
}

void derive_foldable(Derivation& derivation) {
    Code& code = derivation.code;
    if (derivation.data.constructors.empty()) {
        return derivation.define("foldMap", {code.anything(), code.anything()}, code.use(code.known.empty));
    }
    define_walk(derivation, "foldMap",
                [](ElementWalk& walk, const Shape& shape, Patterns&) { return walk.fold_map(shape, nullptr); });
    define_walk(derivation, "foldr", [&](ElementWalk& walk, const Shape& shape, Patterns& parameters) {
        const Name rest = Code::fresh("z");
        parameters.push_back(code.bind(rest));
        return walk.fold_right(shape, nullptr, code.use(rest));
    });
}

void derive_traversable(Derivation& derivation) {
    Code& code = derivation.code;
    if (derivation.data.constructors.empty()) {
        const Name value = Code::fresh("x");
        return derivation.define("traverse", {code.anything(), code.bind(value)},
                                 code.call(code.known.pure, {code.match(code.use(value), {})}));
    }
    define_walk(derivation, "traverse",
                [](ElementWalk& walk, const Shape& shape, Patterns&) { return walk.traverse(shape, nullptr); });
}

}  // namespace mc::compiler::deriving
