#include "census/profile/counters.hpp"

#include <array>

namespace mc::census {
namespace {

// Their positions are stored in files, and listed in docs/file-format.md, so a new name goes at the end.
constexpr auto kNumberedNames = std::to_array<std::string_view>({
    "live",
    "resident",
    "alloc",
    "time",
    "entries",
    "count",
    "mpi",
    "calls",
    "sent",
    "openmp",
    "time.compute",
    "mpi.span_ns",
    "mpi.blocked_ns",
    "resident.at_ns",
    "resident.last",
    "resident.own",
    "heap.high_water",
    "heap.max_live",
    "heap.max_stack",
    "heap.rise_alloc",
    "gc.copied",
    "gc.minor.count",
    "gc.minor.ns",
    "gc.minor.max_ns",
    "gc.major.count",
    "gc.major.ns",
    "gc.major.max_ns",
    "census.count",
    "census.ns",
    "census.max_ns",
    "retainer.count",
    "retainer.ns",
    "retainer.max_ns",
    "message.count",
    "message.bytes",
    "blocked",
});

constexpr std::uint64_t kNumbers = 256;

// Past the last if it has none.
std::uint64_t number_of(std::string_view name) {
    return std::ranges::find(kNumberedNames, name) - kNumberedNames.begin();
}

bool has_name(std::uint64_t word, std::uint64_t number) {
    return word % kNumbers == number && number < kNumberedNames.size();
}

}  // namespace

// Without those that a later release has numbered.
std::vector<Counter> Counters::all() const {
    std::vector<Counter> counters;
    for (const std::uint64_t word : numbered)
        if (word % kNumbers < kNumberedNames.size())
            counters.push_back({std::string(kNumberedNames[word % kNumbers]), word / kNumbers});
    counters.insert(counters.end(), named.begin(), named.end());
    return counters;
}

std::uint64_t Counters::operator[](std::string_view name) const {
    const std::uint64_t number = number_of(name);
    for (const std::uint64_t word : numbered)
        if (has_name(word, number)) return word / kNumbers;
    const auto found = std::ranges::find(named, name, &Counter::name);
    return found != named.end() ? found->value : 0;
}

void Counters::set(std::string_view name, std::uint64_t value) {
    const std::uint64_t number = number_of(name);
    std::erase_if(numbered, [&](std::uint64_t word) { return has_name(word, number); });
    std::erase_if(named, [&](const Counter& counter) { return counter.name == name; });
    if (value == 0) return;
    if (number < kNumberedNames.size() && value <= UINT64_MAX / kNumbers)
        return numbered.push_back(value * kNumbers + number);
    named.push_back({std::string(name), value});
}

Pauses Counters::pauses(std::string_view name) const {
    const std::string stem(name);
    return {(*this)[stem + ".count"], (*this)[stem + ".ns"], (*this)[stem + ".max_ns"]};
}

void Counters::set_pauses(std::string_view name, const Pauses& pauses) {
    const std::string stem(name);
    set(stem + ".count", pauses.count);
    set(stem + ".ns", pauses.total_nanoseconds);
    set(stem + ".max_ns", pauses.longest_nanoseconds);
}

}  // namespace mc::census
