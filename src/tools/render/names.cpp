#include "tools/render/names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <string_view>
#include <utility>

#include "tools/render/units.hpp"

namespace mc::tools {
namespace {

using PlainName = std::pair<std::string_view, std::string_view>;

// By how the name of the kind starts.
constexpr std::array<PlainName, 11> kPlainKinds{{
    {"THUNK", "thunks"},
    {"AP_STACK", "thunks"},
    {"BLACKHOLE", "thunks"},
    {"FUN", "functions"},
    {"PAP", "functions"},
    {"ARR_WORDS", "byte arrays"},
    {"MUT_ARR_PTRS", "arrays"},
    {"MUT_VAR", "mutable variables"},
    {"MVAR", "MVars"},
    {"TSO", "threads"},
    {"STACK", "thread stacks"},
}};

constexpr std::array<PlainName, 7> kPlainConstructors{{
    {":", "list cells"},
    {"(,)", "pairs"},
    {"I#", "Ints"},
    {"C#", "Chars"},
    {"D#", "Doubles"},
    {"IS", "Integers"},
    {"IB", "Integers"},
}};

// An operator may have dots of its own, but it does not start with a letter as a module's name does.
std::string_view unqualified(std::string_view name) {
    while (name.find('.') != std::string_view::npos && std::isalpha(static_cast<unsigned char>(name[0])) != 0)
        name.remove_prefix(name.find('.') + 1);
    return name;
}

}  // namespace

using census::BandKind;
using census::Breakdown;

std::string frame_name(const census::Frame& frame) {
    return frame.kind == census::FrameKind::Caf ? frame.module + "." + frame.label : frame.label;
}

// A span is `FILE:8`, `FILE:8:1-12` or `FILE:(3,1)-(4,9)`, and the file's name may have colons of its own.
SourceLines source_lines(const std::string& span) {
    const auto number_after = [&](std::size_t mark) {
        std::uint32_t number = 0;
        if (mark < span.size()) std::from_chars(span.data() + mark + 1, span.data() + span.size(), number);
        return number;
    };
    std::size_t colon = span.rfind(':');
    if (colon == std::string::npos || colon == 0) return {};
    if (span[colon + 1] == '(') return {span.substr(0, colon), number_after(colon + 1), number_after(span.rfind('('))};
    const std::size_t earlier = span.find_last_not_of("0123456789", colon - 1);
    if (earlier < colon - 1 && span[earlier] == ':') colon = earlier;
    const std::uint32_t line = number_after(colon);
    return line == 0 ? SourceLines() : SourceLines{span.substr(0, colon), line, line};
}

std::string frame_line(const census::Frame& frame) {
    const SourceLines place = source_lines(frame.span);
    return place.file.empty() ? "" : place.file + ":" + std::to_string(place.first);
}

std::vector<std::string> frame_names(const census::Catalogue& catalogue, census::StackId stack) {
    std::vector<std::string> names;
    for (; stack != census::kRootStack; stack = catalogue.stacks[stack].parent)
        names.push_back(frame_name(catalogue.top_frame(stack)));
    return names;
}

std::string stack_name(const census::Catalogue& catalogue, census::StackId stack) {
    if (stack == census::kRootStack) return catalogue.top_frame(stack).label;
    std::vector<std::string> names = frame_names(catalogue, stack);
    std::reverse(names.begin(), names.end());
    return joined(names, ";");
}

std::string band_name(const census::Catalogue& catalogue, const census::Band& band) {
    switch (band.kind) {
    case BandKind::Other: return "OTHER";
    case BandKind::Many: return "MANY";
    case BandKind::Unmeasured: return std::string(kUnmeasured);
    case BandKind::Plain: break;
    }
    switch (band.breakdown) {
    case Breakdown::Stack:
    case Breakdown::Unfreed:
    case Breakdown::Lost:
    case Breakdown::Holding: return stack_name(catalogue, band.stacks[0]);
    case Breakdown::CostCentre:
    case Breakdown::Function: return frame_name(catalogue.frames[band.frame]);
    case Breakdown::Retainer: {
        std::vector<std::string> labels;
        labels.reserve(band.stacks.size());
        for (const census::StackId member : band.stacks) labels.push_back(catalogue.top_frame(member).label);
        return joined(labels, ",");
    }
    case Breakdown::Root:
    case Breakdown::Biography:
    case Breakdown::Module:
    case Breakdown::Description:
    case Breakdown::Type:
    case Breakdown::ClosureType: break;
    }
    return band.name;
}

std::string plain_name(const std::string& closure_type) {
    const std::string_view bare = unqualified(closure_type);
    if (bare == closure_type) {
        for (const auto& [start, plain] : kPlainKinds)
            if (bare.starts_with(start)) return std::string(plain);
    }
    for (const auto& [constructor, plain] : kPlainConstructors)
        if (bare == constructor) return std::string(plain);
    return std::string(bare);
}

std::string command_line(const census::Invocation& invocation) {
    std::vector<std::string> words{invocation.program, "+RTS"};
    words.insert(words.end(), invocation.runtime_flags.begin(), invocation.runtime_flags.end());
    words.emplace_back("-RTS");
    words.insert(words.end(), invocation.arguments.begin(), invocation.arguments.end());
    std::string line = joined(words, " ");
    std::replace_if(
        line.begin(), line.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
    return line;
}

}  // namespace mc::tools
