#include "census/text/units.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace mc::census {

std::string size_text(std::uint64_t bytes) {
    if (bytes < 1000) return fmt::format("{} B", bytes);
    constexpr std::array kUnits{"kB", "MB", "GB", "TB", "PB", "EB"};
    double size = static_cast<double>(bytes) / 1000;
    std::size_t unit = 0;
    for (; size >= 999.95; size /= 1000) ++unit;
    return fmt::format("{:.1f} {}", size, kUnits.at(unit));
}

std::string duration_text(std::uint64_t nanoseconds) {
    const double time = static_cast<double>(nanoseconds) / 1e9;
    if (time < 0.00995) return fmt::format("{:.1f} ms", time * 1000);
    return time < 0.9995 ? fmt::format("{:.0f} ms", time * 1000) : fmt::format("{:.2f} s", time);
}

std::string grouped_digits(std::uint64_t number) { return fmt::to_string(fmt::group_digits(number)); }

std::string counted(std::uint64_t count, const std::string& noun) {
    return fmt::format("{} {}{}", grouped_digits(count), noun, count == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& parts, const std::string& separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

}  // namespace mc::census
