#include "supervisor/memory_trend.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "mpl/channel.hpp"
#include "mpl/signal_safe/resident_size.hpp"

namespace mc::supervisor {
namespace {

constexpr milliseconds kBetweenReadings(250);
constexpr std::chrono::seconds kTrendWindow(60);
constexpr std::uint64_t kLeastStepBytes = 16 << 20;

}  // namespace

std::uint64_t resident_bytes_of(pid_t process) {
    const std::string path = "/proc/" + std::to_string(process) + "/statm";
    return mpl::resident_bytes_in(mpl::Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC)).number());
}

void MemoryTrend::add(Clock::time_point time, std::uint64_t bytes) {
    latest_ = {time, bytes};
    if (readings_.empty() || time - readings_.back().time >= kBetweenReadings) readings_.push_back(latest_);
    while (time - readings_.front().time > kTrendWindow) readings_.pop_front();
}

bool MemoryTrend::has_outgrown_journal() const {
    return bytes() > most_journalled_bytes_ + std::max(kLeastStepBytes, most_journalled_bytes_ / 16);
}

void MemoryTrend::note_journalled() { most_journalled_bytes_ = std::max(most_journalled_bytes_, bytes()); }

// The least of each quarter stands for it, so that memory which comes and goes with each step of the program is level.
std::optional<std::int64_t> MemoryTrend::bytes_per_second() const {
    constexpr std::size_t kParts = 4;
    const std::size_t length = readings_.size() / kParts;
    if (length == 0) return std::nullopt;
    std::array<double, kParts> least{};
    const auto first = readings_.end() - static_cast<std::ptrdiff_t>(kParts * length);
    for (std::size_t part = 0; part < kParts; ++part) {
        const auto start = first + static_cast<std::ptrdiff_t>(part * length);
        least[part] = static_cast<double>(
            std::ranges::min_element(start, start + static_cast<std::ptrdiff_t>(length), {}, &Reading::bytes)->bytes);
    }
    std::array steps{least[1] - least[0], least[2] - least[1], least[3] - least[2]};
    std::ranges::sort(steps);
    if (steps.front() * steps.back() <= 0) return 0;
    const std::chrono::duration<double> span = readings_.back().time - first->time;
    return std::llround(steps[1] * static_cast<double>(kParts * length - 1) / static_cast<double>(length) /
                        span.count());
}

}  // namespace mc::supervisor
