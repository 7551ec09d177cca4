#include "tools/cli/seconds.hpp"

#include <charconv>

namespace mc::tools {

census::Result<std::chrono::nanoseconds> parse_seconds(const std::string& option, const std::string& value,
                                                       bool may_be_zero) {
    constexpr std::chrono::days kLongest(30);
    double number = 0;
    const char* const last = value.data() + value.size();
    const auto [end, error] = std::from_chars(value.data(), last, number);
    const std::chrono::duration<double> time(number);
    if (error != std::errc{} || end != last || !(number > 0 || (may_be_zero && number == 0)))
        return census::Problem{option + " needs a number of seconds" + (may_be_zero ? "" : " above 0") +
                               ", as in 30 or 0.5"};
    if (time > kLongest) return census::Problem{option + " cannot be longer than 30 days"};
    return std::chrono::duration_cast<std::chrono::nanoseconds>(time);
}

}  // namespace mc::tools
