#include "census/text/short_name.hpp"

#include <algorithm>
#include <vector>

#include "census/text/columns.hpp"
#include "census/text/escaping.hpp"
#include "census/text/units.hpp"

namespace mc::census {
namespace {

// A scope or a function: `Matrix`, `<double, int>` and nothing; or `{lambda`, `(int)` and `#1}`.
struct NamePart {
    std::string head;
    std::string arguments;
    std::string tail;
};

// The length of an operator's name at the start of `text`, whose brackets are not paired; otherwise 0.
std::size_t operator_length(std::string_view text) {
    constexpr std::string_view kWord = "operator";
    if (text.starts_with("operator()")) return kWord.size() + 2;
    return text.starts_with(kWord) ? std::min(text.find_first_not_of("<>=-", kWord.size()), text.size()) : 0;
}

std::vector<NamePart> parts_of(std::string_view name) {
    std::vector<NamePart> parts(1);
    for (int depth = 0; !name.empty();) {
        if (depth == 0 && name.starts_with("::")) {
            parts.emplace_back();
            name.remove_prefix(2);
            continue;
        }
        NamePart& part = parts.back();
        const std::size_t length = std::max<std::size_t>(operator_length(name), 1);
        if (name[0] == '<' || name[0] == '(') ++depth;
        (depth > 0 && part.tail.empty() ? part.arguments
         : part.arguments.empty()       ? part.head
                                        : part.tail)
            .append(name.substr(0, length));
        if ((name[0] == '>' || name[0] == ')') && depth > 0) --depth;
        name.remove_prefix(length);
    }
    return parts;
}

std::string text_of(const std::vector<NamePart>& parts) {
    std::vector<std::string> texts;
    texts.reserve(parts.size());
    for (const NamePart& part : parts) texts.push_back(part.head + part.arguments + part.tail);
    return joined(texts, "::");
}

}  // namespace

std::string short_name(std::string_view name, std::size_t width) {
    std::string whole = escaped(name);
    if (display_width(whole) <= width) return whole;
    std::vector<NamePart> parts = parts_of(whole);
    const auto fits = [&] { return display_width(text_of(parts)) <= width; };
    while (!fits()) {
        std::string& longest =
            std::ranges::max_element(parts, {}, [](const NamePart& part) { return part.arguments.size(); })->arguments;
        if (longest.size() <= std::string_view("<...>").size()) break;
        longest = {longest.front(), '.', '.', '.', longest.back()};
    }

    // A lambda is known by the function that it is in.
    const auto lambda = std::ranges::find_if(parts, [](const NamePart& part) { return part.head.starts_with('{'); });
    const std::ptrdiff_t scopes = std::max<std::ptrdiff_t>(lambda - parts.begin() - 1, 0);
    const std::vector<NamePart> all = parts;
    const auto leave_out = [&](std::ptrdiff_t first, std::ptrdiff_t end) {
        std::vector<NamePart> fewer(all.begin(), all.begin() + first);
        fewer.push_back({"...", "", ""});
        fewer.insert(fewer.end(), all.begin() + end, all.end());
        if (text_of(fewer).size() < text_of(parts).size()) parts = std::move(fewer);
    };
    for (std::ptrdiff_t end = 2; end < scopes && !fits(); ++end) leave_out(1, end);
    for (std::ptrdiff_t end = std::max<std::ptrdiff_t>(scopes - 1, 1); end <= scopes && !fits(); ++end)
        leave_out(0, end);
    return text_of(parts);
}

}  // namespace mc::census
