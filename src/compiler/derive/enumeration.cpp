// Enum, Bounded and Ix. The constructors of an enumeration are numbered by their tags.
#include "compiler/derive/stock.hpp"

namespace mc::compiler::deriving {
namespace {

constexpr const char* kNotEnumerationOrProduct =
    "it must have either one constructor, or one or more that all have no fields";

const Name& first_constructor(const Derivation& derivation) { return derivation.data.constructors.front().name.name; }
const Name& last_constructor(const Derivation& derivation) { return derivation.data.constructors.back().name.name; }

ast::Expression* boxed_tag(Code& code, const Name& variable) {
    return code.call(code.known.boxed_int, {code.tag_of(variable)});
}

// The constructor that has the number in the variable `number`, or else `otherwise`.
ast::Expression* constructor_numbered(Derivation& derivation, const Name& number, ast::Expression* otherwise) {
    Code& code = derivation.code;
    std::vector<ast::Clause> alternatives;
    for (const Constructor& constructor : derivation.data.constructors) {
        ast::Pattern* tag = code.is(code.known.boxed_int, {code.is_unboxed_int(alternatives.size())});
        alternatives.push_back(code.clause({tag}, code.use(constructor.name.name)));
    }
    alternatives.push_back(code.clause({code.anything()}, otherwise));
    return code.match(code.use(number), std::move(alternatives));
}

std::string error_prefix(const Derivation& derivation, const std::string& method) {
    return method + "{" + derivation.data.name.name.text.str() + "}: ";
}

void define_step(Derivation& derivation, const std::string& method, const Name& step, const Name& end,
                 const char* which) {
    Code& code = derivation.code;
    const Name value = Code::fresh("x");
    const std::string message =
        error_prefix(derivation, method) + "tried to take `" + method + "' of " + which + " tag in enumeration";
    ast::Expression* tag =
        code.call(code.known.boxed_int, {code.call(step, {code.tag_of(value), code.unboxed_int(1)})});
    derivation.define(method, {code.clause({code.is(end)}, code.call(code.known.error, {code.string(message)})),
                               code.clause({code.bind(value)}, code.call(derivation.method("toEnum"), {tag}))});
}

void define_to_enum(Derivation& derivation) {
    Code& code = derivation.code;
    const Name number = Code::fresh("n");
    const std::string last = std::to_string(derivation.data.constructors.size() - 1);
    ast::Expression* message = code.string(") is outside of enumeration's range (0," + last + ")");
    message = code.call(method_of(code.known.show_class, "showsPrec"), {code.boxed_int(0), code.use(number), message});
    message = code.prepend(error_prefix(derivation, "toEnum") + "tag (", message);
    derivation.define("toEnum", {code.bind(number)},
                      constructor_numbered(derivation, number, code.call(code.known.error, {message})));
}

void derive_enumeration_ix(Derivation& derivation) {
    Code& code = derivation.code;
    const Known& known = code.known;
    {
        const Names bounds = Code::fresh("bound", 2);
        const Name number = Code::fresh("n");
        ast::Expression* tags = code.call(method_of(known.enum_class, "enumFromTo"),
                                          {boxed_tag(code, bounds[0]), boxed_tag(code, bounds[1])});
        ast::Expression* element = constructor_numbered(derivation, number, code.use(last_constructor(derivation)));
        derivation.define("range", {code.is_pair(code.bind(bounds[0]), code.bind(bounds[1]))},
                          code.comprehension(element, {number}, {tags}));
    }
    {
        const Name low = Code::fresh("low");
        const Name value = Code::fresh("x");
        derivation.define(
            "unsafeIndex", {code.is_pair(code.bind(low), code.anything()), code.bind(value)},
            code.call(known.boxed_int, {code.call(known.tag_minus, {code.tag_of(value), code.tag_of(low)})}));
    }
    const Names bounds = Code::fresh("bound", 2);
    const Name value = Code::fresh("x");
    derivation.define("inRange", {code.is_pair(code.bind(bounds[0]), code.bind(bounds[1])), code.bind(value)},
                      code.all_of({code.test(known.tag_at_least, code.tag_of(value), code.tag_of(bounds[0])),
                                   code.test(known.tag_at_most, code.tag_of(value), code.tag_of(bounds[1]))}));
}

// The variables of one method of a product's Ix: `(C low..., C high...)` and `C value...`.
class ProductIndex {
public:
    explicit ProductIndex(Derivation& derivation)
        : derivation_(derivation), code_(derivation.code), size_(derivation.data.constructors.front().fields.size()) {}

    Patterns parameters() { return {bounds(), product(values)}; }
    ast::Pattern* bounds() { return code_.is_pair(product(lows_), product(highs_)); }

    // A method applied to each field's bounds, and to its value if that is wanted.
    Expressions each(std::string_view method, bool takes_value) {
        Expressions calls;
        for (std::size_t index = 0; index < size_; ++index) {
            Expressions arguments = {code_.pair(code_.use(lows_[index]), code_.use(highs_[index]))};
            if (takes_value) arguments.push_back(code_.use(values[index]));
            calls.push_back(code_.call(derivation_.method(method), arguments));
        }
        return calls;
    }

private:
    ast::Pattern* product(const Names& fields) { return code_.is(first_constructor(derivation_), code_.bind(fields)); }

    Derivation& derivation_;
    Code& code_;
    std::size_t size_;
    Names lows_ = Code::fresh("low", size_);
    Names highs_ = Code::fresh("high", size_);

public:
    const Names values = Code::fresh("x", size_);
};

void derive_product_ix(Derivation& derivation) {
    Code& code = derivation.code;
    ProductIndex range(derivation);
    ast::Expression* element = code.call(first_constructor(derivation), code.use(range.values));
    derivation.define("range", {range.bounds()}, code.comprehension(element, range.values, range.each("range", false)));

    ProductIndex index(derivation);
    const Expressions offsets = index.each("unsafeIndex", true);
    const Expressions sizes = index.each("unsafeRangeSize", false);
    ast::Expression* total = offsets.front();
    for (std::size_t field = 1; field < offsets.size(); ++field) {
        total = code.call(code.known.plus, {offsets[field], code.call(code.known.times, {sizes[field], total})});
    }
    derivation.define("unsafeIndex", index.parameters(), total);

    ProductIndex test(derivation);
    derivation.define("inRange", test.parameters(), code.all_of(test.each("inRange", true)));
}

}  // namespace

void derive_enum(Derivation& derivation) {
    if (!derivation.is_enumeration()) {
        derivation.obstacle = "it must be an enumeration: one or more constructors, none with fields";
        return;
    }
    Code& code = derivation.code;
    const Name& first = first_constructor(derivation);
    const Name& last = last_constructor(derivation);
    const Name value = Code::fresh("x");
    derivation.define("fromEnum", {code.bind(value)}, boxed_tag(code, value));
    define_to_enum(derivation);
    define_step(derivation, "succ", code.known.tag_plus, last, "last");
    define_step(derivation, "pred", code.known.tag_minus, first, "first");

    const Name from = Code::fresh("x");
    derivation.define("enumFrom", {code.bind(from)},
                      code.call(derivation.method("enumFromTo"), code.use({from, last})));

    const Names start = Code::fresh("x", 2);
    ast::Expression* falls = code.test(code.known.tag_above, code.tag_of(start[0]), code.tag_of(start[1]));
    ast::Expression* limit = code.branch(falls, code.use(first), code.use(last));
    derivation.define("enumFromThen", code.bind(start),
                      code.call(derivation.method("enumFromThenTo"), {code.use(start[0]), code.use(start[1]), limit}));
}

void derive_bounded(Derivation& derivation) {
    if (!derivation.is_enumeration() && derivation.data.constructors.size() != 1) {
        derivation.obstacle = kNotEnumerationOrProduct;
        return;
    }
    const auto define_bound = [&](std::string_view method, const Constructor& constructor) {
        const Expressions fields = derivation.code.use(Names(constructor.fields.size(), derivation.method(method)));
        derivation.define(method, {}, derivation.code.call(constructor.name.name, fields));
    };
    define_bound("minBound", derivation.data.constructors.front());
    define_bound("maxBound", derivation.data.constructors.back());
}

void derive_ix(Derivation& derivation) {
    if (derivation.is_enumeration()) return derive_enumeration_ix(derivation);
    if (derivation.data.constructors.size() == 1) return derive_product_ix(derivation);
    derivation.obstacle = kNotEnumerationOrProduct;
}

}  // namespace mc::compiler::deriving
