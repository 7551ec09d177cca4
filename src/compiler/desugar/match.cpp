// Turns nested patterns into flat Cases.
//
// Note [Matching]
// The rows of a match are cut into runs that do the same kind of thing to the first column. Each run is compiled as
// one test, and fails into the next. No row is ever in two runs, so the code is linear in the size of the patterns, at
// the price of sometimes looking at a tag twice. A value is evaluated once, just before the first run that needs it.
#include <algorithm>

#include "compiler/desugar/desugarer.hpp"
#include "compiler/desugar/numbers.hpp"

namespace mc::compiler::desugaring {

class Matcher {
public:
    explicit Matcher(Desugarer& desugarer) : pass_(desugarer), out_(desugarer.out_) {}

    core::Expression* start(std::span<const Scrutinee> scrutinees, std::span<const MatchRow> sources,
                            Failure& failure) {
        Rows rows;
        for (const MatchRow& source : sources) rows.push_back({push_all(source.patterns, nullptr), &source.body, {}});
        return name_and_match(scrutinees, nullptr, std::move(rows), failure);
    }

private:
    // Columns are shared between runs, so they are persistent lists.
    template <class T>
    struct Stack {
        T top;
        const Stack* rest;
    };
    using Subjects = const Stack<core::Expression*>*;
    using Patterns = const Stack<const typed::Pattern*>*;  // A null pattern matches anything.

    enum class Test : std::uint8_t { None, Constructor, Word, Equality, View, Lazy };

    // What a pattern does, once its variables, bangs and newtypes are looked through.
    struct Head {
        Test test = Test::None;
        const typed::Pattern* pattern = nullptr;
        bool evaluates = false;
        SourceVariables variables;
    };

    struct Row {
        Patterns patterns;
        const Fallible* body;
        Head head;  // Of the column in hand, which `patterns` no longer has.
    };
    using Rows = std::vector<Row>;
    using Run = std::span<Row>;

    template <class T>
    const Stack<T>* push(T top, const Stack<T>* rest) {
        return pass_.arena_.make<Stack<T>>(top, rest);
    }

    Patterns push_all(std::span<const typed::Pattern* const> patterns, Patterns rest) {
        for (std::size_t index = patterns.size(); index-- > 0;) rest = push(patterns[index], rest);
        return rest;
    }

    static const typed::ConstructorPattern& constructor_in(const Head& head) {
        return std::get<typed::ConstructorPattern>(head.pattern->node);
    }

    Head head_of(const typed::Pattern* pattern) {
        Head head;
        while (pattern != nullptr) {
            head.pattern = pattern;
            pattern = look_through(*pattern, head);
        }
        head.evaluates = head.evaluates || head.test == Test::Constructor || head.test == Test::Equality;
        return head;
    }

    // Notes what the outermost layer of a pattern does, and gives the next layer if that matches the same value.
    const typed::Pattern* look_through(const typed::Pattern& pattern, Head& head) {
        if (const auto* variable = std::get_if<typed::VariablePattern>(&pattern.node)) {
            head.variables.push_back(variable->variable);
            return variable->inner;
        }
        if (const auto* bang = std::get_if<typed::BangPattern>(&pattern.node)) {
            head.evaluates = true;
            return bang->inner;
        }
        if (const auto* constructed = std::get_if<typed::ConstructorPattern>(&pattern.node)) {
            if (is_newtype(*constructed->constructor)) return constructed->fields.front();
            head.test = Test::Constructor;
        } else if (const auto* literal = std::get_if<typed::Literal>(&pattern.node)) {
            if (const typed::Pattern* expanded = pass_.expand_literal(pattern)) return expanded;
            const bool is_word = pass_.erase_.type(pattern.type).representation == core::Representation::Word;
            head.test = is_word && literal->kind != typed::Literal::Kind::String ? Test::Word : Test::Equality;
        } else if (std::holds_alternative<typed::ViewPattern>(pattern.node)) {
            head.test = Test::View;
        } else if (std::holds_alternative<typed::LazyPattern>(pattern.node)) {
            head.test = Test::Lazy;
        }
        return nullptr;
    }

    // Makes atoms of the scrutinees, except a first one that is about to be evaluated anyway.
    core::Expression* name_and_match(std::span<const Scrutinee> scrutinees, Subjects subjects, Rows rows,
                                     Failure& failure) {
        Expressions atoms(scrutinees.size());
        for (std::size_t index = scrutinees.size(); index-- > 0;) {
            core::Expression* value = scrutinees[index].value;
            // A Results is flat, whereas patterns need the nesting that a fresh atom has.
            const bool is_ready =
                (is_atom(*value) && !std::holds_alternative<core::Results>(value->node)) ||
                (index == 0 && is_lifted(value->type) && head_of(rows.front().patterns->top).evaluates);
            if (!is_ready)
                value = atoms[index] = pass_.fresh_atom(scrutinees[index].type, name_in(rows.front(), index));
            subjects = push(value, subjects);
        }
        core::Expression* result = match(subjects, std::move(rows), failure);
        for (std::size_t index = atoms.size(); index-- > 0;) {
            if (atoms[index] != nullptr) result = out_.bind(atoms[index], scrutinees[index].value, result);
        }
        return result;
    }

    static Symbol name_of(const typed::Pattern* pattern) {
        const auto* variable = pattern != nullptr ? std::get_if<typed::VariablePattern>(&pattern->node) : nullptr;
        return variable != nullptr ? variable->variable->name.text : Symbol();
    }

    static Symbol name_in(const Row& row, std::size_t column) {
        return column == 0 ? name_of(row.patterns->top) : Symbol();
    }

    core::Expression* match(Subjects subjects, Rows rows, Failure& failure) {
        if (subjects == nullptr) {
            return pass_.first_of(rows.size(), failure,
                                  [&](std::size_t index, Failure& next) { return (*rows[index].body)(next); });
        }
        for (Row& row : rows) {
            row.head = head_of(row.patterns->top);
            row.patterns = row.patterns->rest;
        }
        core::Expression* subject = subjects->top;
        if (!is_lifted(subject->type)) return match_runs(subject, subjects->rest, runs_in(rows), failure);

        std::size_t lazy_count = 0;
        while (lazy_count < rows.size() && !rows[lazy_count].head.evaluates) ++lazy_count;
        const Run lazy = Run(rows).first(lazy_count);
        const Run strict = Run(rows).subspan(lazy_count);
        const auto match_strict = [&](Failure& next) {
            const SourceVariables& named = strict.front().head.variables;
            core::Expression* value =
                out_.fresh_local(named.empty() ? Symbol() : named.front()->name.text, subject->type);
            return out_.evaluate(value, subject, match_runs(value, subjects->rest, runs_in(strict), next));
        };
        if (lazy.empty()) return match_strict(failure);
        return pass_.first_of(strict.empty() ? 1 : 2, failure, [&](std::size_t index, Failure& next) {
            return index == 0 ? match_runs(subject, subjects->rest, runs_in(lazy), next) : match_strict(next);
        });
    }

    static bool joins(const Head& first, const Head& other) {
        // A value that has one constructor and is taken apart already stays so for the rows that do not look.
        if (first.test == Test::Constructor && other.test == Test::None) {
            return constructor_in(first).constructor->parent->constructors.size() == 1;
        }
        if (first.test != other.test) return false;
        if (first.test == Test::Constructor) return constructor_in(first).order == constructor_in(other).order;
        return first.test == Test::None || first.test == Test::Word;
    }

    static std::vector<Run> runs_in(Run rows) {
        std::vector<Run> runs;
        while (!rows.empty()) {
            std::size_t length = 1;
            while (length < rows.size() && joins(rows.front().head, rows[length].head)) ++length;
            runs.push_back(rows.first(length));
            rows = rows.subspan(length);
        }
        return runs;
    }

    core::Expression* match_runs(core::Expression* subject, Subjects rest, const std::vector<Run>& runs,
                                 Failure& failure) {
        return pass_.first_of(runs.size(), failure, [&](std::size_t index, Failure& next) {
            return match_run(subject, rest, runs[index], next);
        });
    }

    core::Expression* match_run(core::Expression* subject, Subjects rest, Run run, Failure& failure) {
        for (const Row& row : run) {
            for (const typed::Variable* variable : row.head.variables) pass_.atoms_[variable] = subject;
        }
        const typed::Pattern* pattern = run.front().head.pattern;
        switch (run.front().head.test) {
        case Test::None: return match(rest, {run.begin(), run.end()}, failure);
        case Test::Constructor: return match_constructors(subject, rest, run, failure);
        case Test::Word: return match_words(subject, rest, run, failure);
        case Test::Equality:
            return pass_.compare_with_literal(subject, *pattern, match(rest, {run.front()}, failure),
                                              pass_.fail(failure));
        case Test::View: return match_view(subject, rest, run.front(), failure);
        case Test::Lazy: return match_lazily(subject, rest, run.front(), failure);
        }
        broken_invariant("a pattern has no known test");
    }

    // The rows of each key, in the order in which the keys first appear.
    template <class KeyOf>
    static std::vector<std::pair<std::uint64_t, Rows>> group(Run run, KeyOf key_of) {
        std::vector<std::pair<std::uint64_t, Rows>> groups;
        std::unordered_map<std::uint64_t, std::size_t> positions;
        for (const Row& row : run) {
            const auto [position, is_new] = positions.try_emplace(key_of(row.head), groups.size());
            if (is_new) groups.emplace_back(position->first, Rows());
            groups[position->second].second.push_back(row);
        }
        return groups;
    }

    core::Expression* match_words(core::Expression* subject, Subjects rest, Run run, Failure& failure) {
        const auto value_of = [](const Head& head) -> std::uint64_t {
            const auto& literal = std::get<typed::Literal>(head.pattern->node);
            return literal.kind == typed::Literal::Kind::Character ? literal.character : wrapped_word(literal.text);
        };
        std::vector<core::Alternative> alternatives;
        for (auto& [value, rows] : group(run, value_of)) {
            alternatives.push_back(on_word(value, match(rest, std::move(rows), failure)));
        }
        alternatives.push_back(on_default(pass_.fail(failure)));
        return out_.choose(subject, std::move(alternatives));
    }

    core::Expression* match_constructors(core::Expression* subject, Subjects rest, Run run, Failure& failure) {
        const types::DataConstructor& first = *constructor_in(run.front().head).constructor;
        if (is_unboxed_tuple(first)) {
            Expressions components = std::get<core::Results>(subject->node).values;
            components.resize(first.fields.size());
            return match_fields(components, rest, {run.begin(), run.end()}, failure);
        }
        const auto tag_of = [](const Head& head) -> std::uint64_t {
            return head.test == Test::Constructor ? constructor_in(head).constructor->tag : 0;
        };
        std::vector<core::Alternative> alternatives;
        for (auto& [tag, rows] : group(run, tag_of)) {
            alternatives.push_back(match_constructor(rest, std::move(rows), failure));
        }
        if (alternatives.size() < first.parent->constructors.size()) {
            alternatives.push_back(on_default(pass_.fail(failure)));
        }
        return out_.choose(subject, std::move(alternatives));
    }

    core::Alternative match_constructor(Subjects rest, Rows rows, Failure& failure) {
        const typed::ConstructorPattern& first = constructor_in(rows.front().head);
        Expressions stored;
        for (const types::Type* predicate : first.constructor->context) {
            stored.push_back(pass_.fresh_atom(predicate, Symbol(), true));
        }
        for (const Row& row : rows) {
            if (row.head.test != Test::Constructor) continue;
            const SourceVariables& dictionaries = constructor_in(row.head).dictionaries;
            for (std::size_t index = 0; index < dictionaries.size(); ++index) {
                pass_.atoms_[dictionaries[index]] = stored[index];
            }
        }
        Expressions fields;
        for (const typed::Pattern* field : first.fields)
            fields.push_back(pass_.fresh_atom(field->type, name_of(field)));
        stored.insert(stored.end(), fields.begin(), fields.end());
        return on_constructor(pass_.erase_.constructor(first.constructor), variables_of(stored),
                              match_fields(fields, rest, std::move(rows), failure));
    }

    // Adds a column for each field that some row looks at.
    core::Expression* match_fields(const Expressions& fields, Subjects subjects, Rows rows, Failure& failure) {
        const auto field_in = [](const Row& row, std::size_t index) -> const typed::Pattern* {
            return row.head.test == Test::Constructor ? constructor_in(row.head).fields[index] : nullptr;
        };
        const std::vector<std::size_t>& order = constructor_in(rows.front().head).order;
        for (std::size_t step = order.empty() ? fields.size() : order.size(); step-- > 0;) {
            const std::size_t index = order.empty() ? step : order[step];
            const auto ignores = [&](const Row& row) {
                const typed::Pattern* field = field_in(row, index);
                return field == nullptr || std::holds_alternative<typed::WildcardPattern>(field->node);
            };
            if (std::all_of(rows.begin(), rows.end(), ignores)) continue;
            subjects = push(fields[index], subjects);
            for (Row& row : rows) row.patterns = push(field_in(row, index), row.patterns);
        }
        return match(subjects, std::move(rows), failure);
    }

    core::Expression* match_view(core::Expression* subject, Subjects rest, Row row, Failure& failure) {
        const auto& view = std::get<typed::ViewPattern>(row.head.pattern->node);
        Expressions arguments;
        flatten(subject, arguments);
        const types::Type* type = view.inner->type;
        const Scrutinee viewed{pass_.application(*view.function, std::move(arguments), pass_.erase_.type(type)), type};
        row.patterns = push<const typed::Pattern*>(view.inner, row.patterns);
        return name_and_match({&viewed, 1}, rest, {std::move(row)}, failure);
    }

    core::Expression* match_lazily(core::Expression* subject, Subjects rest, const Row& row, Failure& failure) {
        const typed::Pattern& inner = *std::get<typed::LazyPattern>(row.head.pattern->node).inner;
        LocalBindings bindings;
        pass_.declare_lazily(inner);
        pass_.select_locally(inner, subject, pass_.match_span_, bindings);
        return out_.let(std::move(bindings), match(rest, {row}, failure));
    }

    Desugarer& pass_;
    Builder& out_;
};

core::Expression* Desugarer::match(std::span<const Scrutinee> scrutinees, std::span<const MatchRow> rows,
                                   Failure& failure) {
    return Matcher(*this).start(scrutinees, rows, failure);
}

core::Expression* Desugarer::match_one(const Scrutinee& scrutinee, const typed::Pattern* pattern, Failure& failure,
                                       const Continuation& body) {
    const MatchRow row{{&pattern, 1}, [&](Failure& /*unused*/) { return body(); }};
    return match({&scrutinee, 1}, {&row, 1}, failure);
}

}  // namespace mc::compiler::desugaring
