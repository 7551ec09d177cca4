#include "census/symbols/demangle.hpp"

#include <cxxabi.h>

#include <cctype>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <optional>

namespace mc::census {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::string_view without_clone_suffix(std::string_view symbol) {
    for (const std::string_view suffix :
         {".cold", ".part.", ".isra.", ".constprop.", ".lto_priv.", ".llvm.", "._omp_fn.", ".omp_outlined", "@"})
        symbol = symbol.substr(0, symbol.find(suffix, 1));
    // GCC numbers a function's static variables and nested procedures, as in `field.0`.
    const std::size_t dot = symbol.find('.');
    const bool is_numbered = dot != kNowhere && dot > 0 && symbol.find_first_not_of("0123456789", dot + 1) == kNowhere;
    return is_numbered ? symbol.substr(0, dot) : symbol;
}

// Where the last `wanted` is that no bracket encloses. An operator's own name may have brackets, so it is left alone.
std::size_t last_outside_brackets(std::string_view name, std::string_view wanted) {
    std::size_t found = kNowhere;
    int depth = 0;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const std::string_view rest = name.substr(at);
        const bool starts_name = at == 0 || name[at - 1] == ':' || name[at - 1] == ' ';
        if (depth == 0 && starts_name && rest.starts_with("operator")) break;
        if (depth == 0 && rest.starts_with(wanted)) found = at;
        if (std::string_view("<({[").find(name[at]) != kNowhere) ++depth;
        if (std::string_view(">)}]").find(name[at]) != kNowhere) --depth;
    }
    return found;
}

// A variable inside a function, `f()::cache`, has parentheses too, but not at its end.
std::string_view without_parameters(std::string_view name) {
    const std::size_t close = name.rfind(')');
    if (close == kNowhere || name.find_first_of(":>}", close) != kNowhere) return name;
    int depth = 0;
    for (std::size_t at = close + 1; at-- > 0;) {
        if (name[at] == ')') ++depth;
        if (name[at] == '(' && --depth == 0) return name.substr(0, at);
    }
    return name;
}

// Only an instance of a template has its result's type in its symbol.
std::string_view without_result(std::string_view name) {
    return name.ends_with('>') ? name.substr(last_outside_brackets(name, " ") + 1) : name;
}

std::string without_noise(std::string name) {
    for (const std::string_view noise : {"(anonymous namespace)::", "__cxx11::", "[abi:cxx11]"})
        for (std::size_t at = 0; (at = name.find(noise, at)) != kNowhere;) name.erase(at, noise.size());
    return name;
}

// `__pyx_KIND_`, then each scope as its length, its name and `_`, then the function's name. That of a function which
// Python can call comes after a number.
std::optional<std::string> cython_name(std::string_view symbol) {
    constexpr std::string_view kStart = "__pyx_";
    if (!symbol.starts_with(kStart)) return std::nullopt;
    symbol.remove_prefix(symbol.rfind(kStart) + kStart.size());  // A fused function's has two.
    const std::string_view kind = symbol.substr(0, symbol.find('_'));
    if (kind.size() == symbol.size() || (kind != "f" && kind != "pf" && kind != "pw")) return std::nullopt;
    symbol.remove_prefix(kind.size() + 1);

    std::string name;
    for (;;) {
        std::size_t length = 0;
        const std::string_view rest =
            symbol.substr(std::from_chars(symbol.data(), symbol.data() + symbol.size(), length).ptr - symbol.data());
        const bool is_scope = length > 0 && length < rest.size() && length + 1 < rest.size() && rest[length] == '_' &&
                              (kind != "pw" || std::isdigit(static_cast<unsigned char>(rest[length + 1])) != 0);
        if (!is_scope) return name.append(rest);
        name.append(rest.substr(0, length)).append(".");
        symbol = rest.substr(length + 1);
    }
}

}  // namespace

std::string type_name(const std::string& mangled) {
    const auto release = [](char* text) { std::free(text); };
    const std::unique_ptr<char, decltype(release)> name(
        abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr));
    return name ? without_noise(name.get()) : mangled;
}

std::string source_name(std::string_view symbol) {
    symbol = without_clone_suffix(symbol);
    if (symbol.starts_with("_Z"))
        return std::string(without_result(without_parameters(type_name(std::string(symbol)))));
    if (std::optional<std::string> name = cython_name(symbol)) return std::move(*name);
    if (const std::size_t joint = symbol.find("_MOD_"); symbol.starts_with("__") && joint != kNowhere && joint > 2)
        return std::string(symbol.substr(2, joint - 2)).append("::").append(symbol.substr(joint + 5));
    return std::string(symbol);
}

bool is_standard_name(std::string_view name) {
    return name.starts_with("std::") || name.starts_with("__gnu_cxx::") || name.starts_with("operator new");
}

std::string_view scope_of(std::string_view name) {
    const std::size_t joint = last_outside_brackets(name, "::");
    return name.substr(0, joint == kNowhere ? 0 : joint);
}

}  // namespace mc::census
