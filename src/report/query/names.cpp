#include "report/query/names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <string_view>
#include <utility>

#include "census/profile/regions.hpp"
#include "census/text/short_name.hpp"
#include "report/query/units.hpp"

namespace mc::report {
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

// Only a span of the form `FILE:(3,1)-(4,9)` has more than one line.
SourceLines source_lines(const std::string& span) {
    const std::optional<census::SourcePlace> start = census::start_of_span(span);
    if (!start) return {};
    SourceLines lines{start->path, start->line, start->line};
    if (const std::size_t dash = span.find("-(", start->path.size()); dash != std::string::npos)
        std::from_chars(span.data() + dash + 2, span.data() + span.size(), lines.last);
    return lines;
}

std::string frame_line(const census::Frame& frame) { return census::line_text(frame.span); }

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

bool is_of_frame(const census::Band& band) {
    return band.kind == BandKind::Plain &&
           (band.breakdown == Breakdown::CostCentre || band.breakdown == Breakdown::Function ||
            (band.breakdown == Breakdown::Line && band.name.empty()));
}

std::string band_name(const census::Catalogue& catalogue, const census::Band& band) {
    switch (band.kind) {
    case BandKind::Other: return "OTHER";
    case BandKind::Many: return "MANY";
    case BandKind::Unmeasured: return std::string(census::kUnmeasured);
    case BandKind::Plain: break;
    }
    switch (band.breakdown) {
    case Breakdown::Stack:
    case Breakdown::Unfreed:
    case Breakdown::Lost:
    case Breakdown::Holding: return stack_name(catalogue, band.stacks[0]);
    case Breakdown::CostCentre:
    case Breakdown::Function:
    case Breakdown::Line: return is_of_frame(band) ? frame_name(catalogue.frames[band.frame]) : band.name;
    case Breakdown::Retainer: {
        std::vector<std::string> labels;
        labels.reserve(band.stacks.size());
        for (const census::StackId member : band.stacks) labels.push_back(catalogue.top_frame(member).label);
        return joined(labels, ",");
    }
    case Breakdown::Root:
    case Breakdown::Region:
    case Breakdown::Phase:
    case Breakdown::Biography:
    case Breakdown::Module:
    case Breakdown::Description:
    case Breakdown::Type:
    case Breakdown::ClosureType: break;
    }
    return band.name;
}

std::string row_label(Breakdown key, const std::string& name, const std::string& line) {
    constexpr std::size_t kWidth = 60;
    const bool is_function = key == Breakdown::Line || key == Breakdown::CostCentre || key == Breakdown::Function;
    return (is_function ? census::short_name(name, kWidth) : name) + (line.empty() ? "" : " (" + line + ")");
}

std::string via_text(const std::string& via) {
    constexpr std::size_t kWidth = 32;
    using namespace census::region;
    if (via.empty()) return "";
    const bool is_region =
        std::ranges::count(std::array{kAllocator, kStatic, kStacks, kFiles, kWindows, kMpi, kOurs, kOther}, via) > 0;
    return is_region ? " in " + via : " through " + census::short_name(via, kWidth);
}

bool starts_or_ends_mpi(std::string call) {
    std::ranges::transform(call, call.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return call.starts_with("mpi_init") || call.starts_with("mpi_finalize") || call.starts_with("mpi_session_");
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

}  // namespace mc::report
