#include "compiler/project/expressions.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "compiler/project/bundled.hpp"

namespace mc::compiler::project {
namespace {

constexpr int kDeepestExpression = 100;

// Whether `version` is at least `lowest` and agrees with it in the first `parts`.
bool is_in_series(Version version, Version lowest, std::size_t parts) {
    if (version < lowest) return false;
    version.resize(parts);
    lowest.resize(parts);
    return version == lowest;
}

// Evaluates as it reads, and always reads everything, so that a mistake is found whatever the answer.
class ExpressionReader {
public:
    ExpressionReader(std::string_view text, const Span& span) : whole_(text), rest_(text), span_(span) {}

    bool accept(std::string_view token) {
        rest_ = trimmed(rest_);
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    void expect(std::string_view token) {
        if (!accept(token)) fail(quote(token));
    }

    std::string_view rest() const { return trimmed(rest_); }

    void finish() const {
        if (!rest().empty()) fail("the end, or a comma,");
    }

    std::string name() {
        const std::string_view taken = take([](unsigned char c) { return std::isalnum(c) || c == '-' || c == '_'; });
        if (taken.empty()) fail("a name");
        return std::string(taken);
    }

    bool range(const Version& version) {
        return disjunction([&] { return comparison(version); });
    }

    bool condition(const Flags& flags) {
        return disjunction([&] { return test(flags); });
    }

private:
    [[noreturn]] void fail(const std::string& expected) const {
        project_error(span_, "cannot read " + quote(whole_) + ": expected " + expected +
                                 (rest().empty() ? " at its end" : " before " + quote(rest())));
    }

    template <class Predicate>
    std::string_view take(Predicate wanted) {
        rest_ = trimmed(rest_);
        const std::string_view taken(rest_.begin(), std::ranges::find_if_not(rest_, wanted));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool disjunction(const std::function<bool()>& atom) {
        bool any = false;
        do {
            bool all = true;
            do {
                all = factor(atom) && all;
            } while (accept("&&"));
            any = any || all;
        } while (accept("||"));
        return any;
    }

    bool factor(const std::function<bool()>& atom) {
        bool is_negated = false;
        while (accept("!")) is_negated = !is_negated;
        if (!accept("(")) return atom() != is_negated;
        if (++depth_ > kDeepestExpression) project_error(span_, "brackets nest deeper than the limit of 100");
        const bool inner = disjunction(atom);
        --depth_;
        expect(")");
        return inner != is_negated;
    }

    Version version() {
        std::string_view digits = take([](unsigned char c) { return std::isdigit(c) || c == '.'; });
        if (digits.ends_with('.') && rest_.starts_with('*')) digits.remove_suffix(1);
        std::optional<Version> parsed = parse_version(digits);
        if (!parsed) fail("a version");
        return *parsed;
    }

    // One version, or a set of them in braces.
    bool any_version(const std::function<bool(const Version&)>& matches) {
        if (!accept("{")) return matches(version());
        bool any = false;
        do {
            any = matches(version()) || any;
        } while (accept(","));
        expect("}");
        return any;
    }

    bool comparison(const Version& subject) {
        if (accept("-any")) return true;
        if (accept("-none")) return false;
        if (accept(">=")) return subject >= version();
        if (accept("<=")) return subject <= version();
        if (accept(">")) return subject > version();
        if (accept("<")) return subject < version();
        if (accept("^>=")) return any_version([&](const Version& low) { return is_in_series(subject, low, 2); });
        if (!accept("==")) fail("a comparison such as '>=1.2'");
        return any_version([&](const Version& wanted) {
            return accept("*") ? is_in_series(subject, wanted, wanted.size()) : subject == wanted;
        });
    }

    bool test(const Flags& flags) {
        const std::string kind = lower_case(name());
        if (kind == "true" || kind == "false") return kind == "true";
        if (kind != "os" && kind != "arch" && kind != "impl" && kind != "flag") {
            project_error(span_, quote(kind) + " is not a condition", "those are flag, impl, os and arch");
        }
        expect("(");
        const std::string argument = lower_case(name());
        bool holds = false;
        if (kind == "os") {
            holds = argument == "linux";
        } else if (kind == "arch") {
            holds = argument == kArchitecture || argument == kArchitectureAlias;
        } else if (kind == "impl") {
            holds = (rest().starts_with(')') || range({9, 0, 2})) && argument == "ghc";
        } else if (const auto flag = flags.find(argument); flag != flags.end()) {
            holds = flag->second;
        } else {
            project_error(span_, "the flag " + quote(argument) + " is not declared");
        }
        expect(")");
        return holds;
    }

    std::string_view whole_;
    std::string_view rest_;
    Span span_;
    int depth_ = 0;
};

bool condition_holds(const Field& section, const Flags& flags) {
    ExpressionReader reader(section.value, section.span);
    const bool holds = reader.condition(flags);
    reader.finish();
    return holds;
}

}  // namespace

std::optional<Version> parse_version(std::string_view text) {
    Version version;
    const char* const end = text.data() + text.size();
    for (const char* at = text.data();; ++at) {
        const auto [after, error] = std::from_chars(at, end, version.emplace_back());
        if (error != std::errc() || (after != end && *after != '.')) return std::nullopt;
        if (after == end) return version;
        at = after;
    }
}

std::string show_version(const Version& version, std::string_view separator) {
    std::string text;
    for (const unsigned part : version) text.append(text.empty() ? "" : separator).append(std::to_string(part));
    return text;
}

bool Dependency::allows(const Version& version) const {
    if (range.empty()) return true;
    ExpressionReader reader(range, span);
    const bool holds = reader.range(version);
    reader.finish();
    return holds;
}

Dependency parse_dependency(std::string_view text, const Span& span) {
    ExpressionReader reader(text, span);
    Dependency dependency{span, reader.name(), {}, ""};
    if (!reader.accept(":")) {
        dependency.libraries.push_back(dependency.package);
    } else if (reader.accept("{")) {
        do {
            dependency.libraries.push_back(reader.name());
        } while (reader.accept(","));
        reader.expect("}");
    } else {
        dependency.libraries.push_back(reader.name());
    }
    for (const std::string& word : options_in(reader.rest())) {
        dependency.range.append(dependency.range.empty() ? "" : " ").append(word);
    }
    dependency.allows({0});  // Reports a range that is ill formed.
    return dependency;
}

void for_each_active(const std::vector<Field>& fields, const Flags& flags,
                     const std::function<void(const Field&)>& visit) {
    bool is_in_chain = false;
    bool is_decided = false;
    for (const Field& field : fields) {
        const bool continues = field.is_section && (field.name == "elif" || field.name == "else");
        if (continues && !is_in_chain) project_error(field.span, "this " + quote(field.name) + " follows no 'if'");
        if (!continues && !(field.is_section && field.name == "if")) {
            is_in_chain = false;
            visit(field);
            continue;
        }
        if (!continues) is_decided = false;
        is_in_chain = field.name != "else";
        if (is_decided || (is_in_chain && !condition_holds(field, flags))) continue;
        is_decided = true;
        for_each_active(field.children, flags, visit);
    }
}

}  // namespace mc::compiler::project
