#include "report/formats/statistics.hpp"

#include <fmt/format.h>

#include "report/query/metric.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::JobProfile;
using census::Pauses;
using census::RankTotals;

namespace counter = census::counter;

census::Figure of_pauses(const JobProfile& job, std::string_view pauses, std::uint64_t Pauses::*part) {
    return over_ranks(job, [=](const RankTotals& rank) { return rank.counters.pauses(pauses).*part; });
}

std::string most_on(const JobProfile& job, const census::Figure& figure, const std::string& max_text) {
    return job.rank_count() == 1 || figure.max == 0
               ? ""
               : fmt::format(" (most: {} on {})", max_text, rank_text(figure.max_rank));
}

std::string bytes_line(const JobProfile& job, const census::Figure& bytes, std::string_view what) {
    return fmt::format("{:>16} bytes {}{}\n", grouped_digits(bytes.sum), what,
                       most_on(job, bytes, grouped_digits(bytes.max)));
}

std::string pauses_line(const JobProfile& job, std::string_view name, std::string_view pauses, std::string_view unit) {
    const std::uint64_t count = of_pauses(job, pauses, &Pauses::count).sum;
    const double total = seconds(of_pauses(job, pauses, &Pauses::total_nanoseconds).sum);
    return fmt::format("  {:<10}{:>8} {:<7}{:>10.3f}s{:>11.4f}s{:>11.4f}s\n", name, count, unit, total,
                       count == 0 ? 0 : total / static_cast<double>(count),
                       seconds(of_pauses(job, pauses, &Pauses::longest_nanoseconds).max));
}

std::uint64_t collection_ns(const RankTotals& rank) {
    return rank.counters.pauses(counter::kMinorCollections).total_nanoseconds +
           rank.counters.pauses(counter::kMajorCollections).total_nanoseconds;
}

std::uint64_t mutator_ns(const RankTotals& rank) {
    const std::uint64_t paused = collection_ns(rank) + rank.counters.pauses(counter::kCensuses).total_nanoseconds +
                                 rank.counters.pauses(counter::kRetainerPasses).total_nanoseconds;
    return rank.end_nanoseconds - std::min(paused, rank.end_nanoseconds);
}

std::string time_line(const JobProfile& job, std::string_view name, const census::Figure& time) {
    return fmt::format("  {:<8}time {:>9.3f}s{}\n", name, seconds(time.sum),
                       most_on(job, time, fmt::format("{:.3f}s", seconds(time.max))));
}

std::string parallel_lines(const JobProfile& job) {
    const auto sum = [&](std::string_view name) { return grouped_digits(counter_total(job, name).sum); };
    std::string text;
    if (sum(counter::kSparksMade) != "0") {
        text += fmt::format("  SPARKS: {} made ({} run, {} stolen, {} fizzled, {} collected, {} overflowed, {} dud)\n",
                            sum(counter::kSparksMade), sum(counter::kSparksRun), sum(counter::kSparksStolen),
                            sum(counter::kSparksFizzled), sum(counter::kSparksCollected),
                            sum(counter::kSparksOverflowed), sum(counter::kSparksDud));
    }
    if (sum(counter::kShipments) != "0") {
        text += fmt::format("  SHIPMENTS: {} ({} bytes)\n  GLOBAL ADDRESSES: {} ({} with weight outstanding)\n",
                            sum(counter::kShipments), sum(counter::kShipmentBytes), sum(counter::kAddresses),
                            sum(counter::kAddressesHeld));
    }
    if (sum(counter::kMessages) != "0") {
        text += fmt::format("  MESSAGES: {} ({} bytes)\n", sum(counter::kMessages), sum(counter::kMessageBytes));
    }
    return text.empty() ? text : text + "\n";
}

}  // namespace

std::string runtime_statistics(const JobProfile& job) {
    const census::Figure mutator = over_ranks(job, mutator_ns);
    const census::Figure elapsed = over_ranks(job, &RankTotals::end_nanoseconds);
    std::string text = job.rank_count() > 1 ? fmt::format("  Sums over {}:\n", counted(job.rank_count(), "rank")) : "";
    text += bytes_line(job, metric_total(job, census::kAllocated), "allocated in the heap");
    text += bytes_line(job, counter_total(job, counter::kCopiedBytes), "copied during GC");
    text += bytes_line(job, counter_total(job, counter::kMaxLiveBytes), "maximum residency");
    text += bytes_line(job, counter_total(job, counter::kHighWaterBytes), "high-water mark of the heap");
    text += bytes_line(job, counter_total(job, counter::kMaxStackBytes), "maximum stack");
    text += bytes_line(job, over_ranks(job, &RankTotals::max_resident_bytes), "resident in memory");
    text += fmt::format("\n{:>39}{:>12}{:>12}\n", "Elapsed", "Avg pause", "Max pause");
    text += pauses_line(job, "Gen  0", counter::kMinorCollections, "colls");
    text += pauses_line(job, "Gen  1", counter::kMajorCollections, "colls");
    text += pauses_line(job, "Census", counter::kCensuses, "passes");
    text += pauses_line(job, "Retainers", counter::kRetainerPasses, "passes") + "\n";
    text += parallel_lines(job);
    text += time_line(job, "MUT", mutator);
    text += time_line(job, "GC", over_ranks(job, collection_ns));
    text += time_line(job, "RP", of_pauses(job, counter::kRetainerPasses, &Pauses::total_nanoseconds));
    text += time_line(job, "PROF", of_pauses(job, counter::kCensuses, &Pauses::total_nanoseconds));
    text += time_line(job, "Total", elapsed);
    text += time_line(job, "CPU", over_ranks(job, &RankTotals::cpu_nanoseconds));
    return text + fmt::format("\n  Productivity {:.1f}% of total elapsed\n", percent(mutator.sum, elapsed.sum));
}

}  // namespace mc::report
