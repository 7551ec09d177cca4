#include "tools/run/rts_flags.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string_view>

#include "tools/run/heap_filters.hpp"

namespace mc::tools {
namespace {

// Why a flag is refused; empty if it is not.
using Refusal = std::string_view;

constexpr std::uint64_t kLeastNurseryBytes = 4096;
constexpr std::uint64_t kLeastTickNanoseconds = 10'000;
constexpr double kLargestQuantity = 1e18;  // Leaves the runtime room for its arithmetic.

// A decimal number of `unit`s.
std::optional<std::uint64_t> parse_quantity(std::string_view text, double unit) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc{} || end != text.end() || !(number >= 0 && number * unit <= kLargestQuantity))
        return std::nullopt;
    return static_cast<std::uint64_t>(std::llround(number * unit));
}

Refusal set_nursery(std::optional<std::uint64_t>& bytes, std::string_view text) {
    bytes = parse_size(text);
    return bytes && *bytes >= kLeastNurseryBytes ? "" : "needs a size of 4k or more, as in -A4m";
}

Refusal set_limit(std::optional<std::uint64_t>& bytes, std::string_view text, std::optional<std::uint64_t> no_limit) {
    bytes = parse_size(text);
    if (!bytes) return "needs a size, such as 512k, 64m or 2g";
    if (*bytes == 0) bytes = no_limit;
    return "";
}

Refusal set_tick(std::uint64_t& nanoseconds, std::string_view text) {
    const std::optional<std::uint64_t> tick = parse_quantity(text, 1e9);
    if (!tick || (*tick > 0 && *tick < kLeastTickNanoseconds))
        return "needs 0, or a time of 0.00001 seconds or more, as in -V0.01";
    nanoseconds = *tick;
    return "";
}

Refusal set_interval(std::optional<std::uint64_t>& nanoseconds, std::string_view text) {
    nanoseconds = parse_quantity(text, 1e9);
    return nanoseconds ? "" : "needs a time in seconds, as in -i0.02";
}

template <class Count>
Refusal set_count(Count& count, std::string_view text) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
    return error == std::errc{} && end == text.end() && count > 0 ? "" : "needs a whole number, 1 or more";
}

void add_heap_profile(RtsFlags& flags, census::Breakdown breakdown) {
    std::vector<census::Breakdown>& chosen = flags.heap_profiles;
    if (std::find(chosen.begin(), chosen.end(), breakdown) == chosen.end()) chosen.push_back(breakdown);
}

// A letter alone chooses a breakdown, and with names after it a filter.
Refusal apply_heap_flag(RtsFlags& flags, std::string_view value) {
    const HeapLetter* const letter = find_heap_letter(value.empty() ? 'c' : value[0]);
    if (letter == nullptr) return "is not supported: the breakdowns are -hc, -hm, -hd, -hy, -hT, -hr and -hb";
    rts::Options& runtime = flags.runtime;
    runtime.sample_heap = true;
    if (letter->breakdown == census::Breakdown::Retainer) runtime.sample_retainers = true;
    if (letter->breakdown == census::Breakdown::Biography) runtime.track_biography = true;
    if (value.size() <= 1) {
        add_heap_profile(flags, letter->breakdown);
        return "";
    }
    const rts::HeapFilter& filter =
        runtime.heap_filters.emplace_back(rts::HeapFilter{letter->filter, split_names(value.substr(1))});
    return std::ranges::count(filter.names, "") == 0 ? "" : "has an empty name; separate names by one comma";
}

bool apply_switch(RtsFlags& flags, std::string_view flag) {
    if (flag == "-p") {
        flags.prof = flags.prof.value_or(report::ProfDetail::Shares);
    } else if (flag == "-P") {
        flags.prof = std::max(flags.prof.value_or(report::ProfDetail::Counts), report::ProfDetail::Counts);
    } else if (flag == "-Pa" || flag == "-pa") {
        flags.prof = report::ProfDetail::Everything;
    } else if (flag == "-pj" || flag == "-Pj") {
        flags.prof_as_json = true;
    } else if (flag == "-s" || flag == "-sstderr") {
        flags.statistics = true;
    } else if (flag == "-xc") {
        flags.runtime.trace_raises = true;
    } else if (flag == "-xt") {
        flags.runtime.count_stacks = true;
    } else if (flag == "-DS") {
        flags.runtime.check_heap = true;
    } else {
        return false;
    }
    return true;
}

Refusal apply_flag(RtsFlags& flags, std::string_view flag) {
    if (flag.size() < 2 || flag[0] != '-')
        return "is not a flag; end the flags with -RTS before the program's arguments";
    if (apply_switch(flags, flag)) return "";
    if (flag.starts_with("-po")) {
        flags.stem = flag.substr(3);
        return flags.stem.empty() ? "needs a name, as in -poresults" : "";
    }
    if (flag.starts_with("-DM")) return set_count(flags.runtime.delay_seed.emplace(), flag.substr(3));
    const std::string_view value = flag.substr(2);
    switch (flag[1]) {
    case 'h': return apply_heap_flag(flags, value);
    case 'i': return set_interval(flags.runtime.census_interval_nanoseconds, value);
    case 'L': return set_count(flags.label_width, value);
    case 'R': return set_count(flags.runtime.max_retainer_set_size, value);
    case 'V': return set_tick(flags.runtime.tick_nanoseconds, value);
    case 'A': return set_nursery(flags.runtime.nursery_bytes, value);
    case 'K': return set_limit(flags.runtime.max_stack_bytes, value, static_cast<std::uint64_t>(kLargestQuantity));
    case 'M': return set_limit(flags.runtime.max_heap_bytes, value, std::nullopt);
    // GHC's hints to its collector and its scheduler.
    case 'H': return value.empty() || parse_size(value) ? "" : "needs a size, such as 512k, 64m or 2g";
    case 'C': return value.empty() || parse_quantity(value, 1) ? "" : "needs a number of seconds, as in -C0.02";
    case 'N': return "is not supported: a rank uses one core, so start more ranks with mpiexec -n";
    default: return "is not supported";
    }
}

}  // namespace

std::optional<std::uint64_t> parse_size(std::string_view text) {
    const std::string_view number = text.substr(0, text.size() - 1);
    switch (text.empty() ? '\0' : text.back()) {
    case 'w':
    case 'W': return parse_quantity(number, 8);
    case 'k':
    case 'K': return parse_quantity(number, 0x1p10);
    case 'm':
    case 'M': return parse_quantity(number, 0x1p20);
    case 'g':
    case 'G': return parse_quantity(number, 0x1p30);
    default: return parse_quantity(text, 1);
    }
}

census::Result<RtsFlags> parse_rts_flags(const std::vector<std::string>& flags) {
    RtsFlags parsed;
    for (const std::string& flag : flags)
        if (const Refusal refusal = apply_flag(parsed, flag); !refusal.empty())
            return census::Problem{"+RTS " + flag + " " + std::string(refusal)};
    if (parsed.runtime.sample_heap && parsed.heap_profiles.empty()) add_heap_profile(parsed, census::Breakdown::Stack);
    return parsed;
}

}  // namespace mc::tools
