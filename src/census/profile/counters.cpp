#include "census/profile/counters.hpp"

namespace mc::census {

std::uint64_t Counters::operator[](std::string_view name) const {
    const auto found = std::ranges::find(items, name, &Counter::name);
    return found != items.end() ? found->value : 0;
}

void Counters::set(std::string_view name, std::uint64_t value) {
    std::erase_if(items, [&](const Counter& item) { return item.name == name; });
    if (value > 0) items.push_back({std::string(name), value});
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
