#include "report/formats/statistics.hpp"

#include <fmt/format.h>

#include "report/query/rows.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::JobProfile;
using census::Pauses;
using census::RankTotals;

census::Figure of_pauses(const JobProfile& job, Pauses RankTotals::*pauses, std::uint64_t Pauses::*part) {
    return over_ranks(job, [=](const RankTotals& rank) { return rank.*pauses.*part; });
}

std::string most_on(const JobProfile& job, const census::Figure& figure, const std::string& max_text) {
    return job.rank_count() == 1 || figure.max == 0
               ? ""
               : fmt::format(" (most: {} on {})", max_text, rank_text(figure.max_rank));
}

std::string bytes_line(const JobProfile& job, std::uint64_t RankTotals::*total, std::string_view what) {
    const census::Figure bytes = over_ranks(job, total);
    return fmt::format("{:>16} bytes {}{}\n", grouped_digits(bytes.sum), what,
                       most_on(job, bytes, grouped_digits(bytes.max)));
}

std::string pauses_line(const JobProfile& job, std::string_view name, Pauses RankTotals::*pauses,
                        std::string_view unit) {
    const std::uint64_t count = of_pauses(job, pauses, &Pauses::count).sum;
    const double total = seconds(of_pauses(job, pauses, &Pauses::total_nanoseconds).sum);
    return fmt::format("  {:<10}{:>8} {:<7}{:>10.3f}s{:>11.4f}s{:>11.4f}s\n", name, count, unit, total,
                       count == 0 ? 0 : total / static_cast<double>(count),
                       seconds(of_pauses(job, pauses, &Pauses::longest_nanoseconds).max));
}

std::uint64_t collection_ns(const RankTotals& rank) {
    return rank.minor_collections.total_nanoseconds + rank.major_collections.total_nanoseconds;
}

std::uint64_t mutator_ns(const RankTotals& rank) {
    const std::uint64_t paused =
        collection_ns(rank) + rank.censuses.total_nanoseconds + rank.retainer_passes.total_nanoseconds;
    return rank.end_nanoseconds - std::min(paused, rank.end_nanoseconds);
}

std::string time_line(const JobProfile& job, std::string_view name, const census::Figure& time) {
    return fmt::format("  {:<8}time {:>9.3f}s{}\n", name, seconds(time.sum),
                       most_on(job, time, fmt::format("{:.3f}s", seconds(time.max))));
}

template <class Counts>
std::string summed(const JobProfile& job, Counts RankTotals::*counts, std::uint64_t Counts::*count) {
    return grouped_digits(over_ranks(job, [=](const RankTotals& rank) { return rank.*counts.*count; }).sum);
}

std::string parallel_lines(const JobProfile& job) {
    using census::SparkCounts;
    using census::Traffic;
    const auto sparks = [&](auto count) { return summed(job, &RankTotals::sparks, count); };
    const auto traffic = [&](auto count) { return summed(job, &RankTotals::traffic, count); };
    std::string text;
    if (sparks(&SparkCounts::made) != "0") {
        text += fmt::format("  SPARKS: {} made ({} run, {} stolen, {} fizzled, {} collected, {} overflowed, {} dud)\n",
                            sparks(&SparkCounts::made), sparks(&SparkCounts::run), sparks(&SparkCounts::stolen),
                            sparks(&SparkCounts::fizzled), sparks(&SparkCounts::collected),
                            sparks(&SparkCounts::overflowed), sparks(&SparkCounts::dud));
    }
    if (traffic(&Traffic::shipments) != "0") {
        text += fmt::format("  SHIPMENTS: {} ({} bytes)\n  GLOBAL ADDRESSES: {} ({} with weight outstanding)\n",
                            traffic(&Traffic::shipments), traffic(&Traffic::shipment_bytes),
                            traffic(&Traffic::addresses), traffic(&Traffic::addresses_held));
    }
    if (traffic(&Traffic::messages) != "0") {
        text +=
            fmt::format("  MESSAGES: {} ({} bytes)\n", traffic(&Traffic::messages), traffic(&Traffic::message_bytes));
    }
    return text.empty() ? text : text + "\n";
}

}  // namespace

std::string runtime_statistics(const JobProfile& job) {
    const census::Figure mutator = over_ranks(job, mutator_ns);
    const census::Figure elapsed = over_ranks(job, &RankTotals::end_nanoseconds);
    std::string text = job.rank_count() > 1 ? fmt::format("  Sums over {}:\n", counted(job.rank_count(), "rank")) : "";
    text += bytes_line(job, &RankTotals::allocated_bytes, "allocated in the heap");
    text += bytes_line(job, &RankTotals::copied_bytes, "copied during GC");
    text += bytes_line(job, &RankTotals::max_live_bytes, "maximum residency");
    text += bytes_line(job, &RankTotals::high_water_bytes, "high-water mark of the heap");
    text += bytes_line(job, &RankTotals::max_stack_bytes, "maximum stack");
    text += bytes_line(job, &RankTotals::max_resident_bytes, "resident in memory");
    text += fmt::format("\n{:>39}{:>12}{:>12}\n", "Elapsed", "Avg pause", "Max pause");
    text += pauses_line(job, "Gen  0", &RankTotals::minor_collections, "colls");
    text += pauses_line(job, "Gen  1", &RankTotals::major_collections, "colls");
    text += pauses_line(job, "Census", &RankTotals::censuses, "passes");
    text += pauses_line(job, "Retainers", &RankTotals::retainer_passes, "passes") + "\n";
    text += parallel_lines(job);
    text += time_line(job, "MUT", mutator);
    text += time_line(job, "GC", over_ranks(job, collection_ns));
    text += time_line(job, "RP", of_pauses(job, &RankTotals::retainer_passes, &Pauses::total_nanoseconds));
    text += time_line(job, "PROF", of_pauses(job, &RankTotals::censuses, &Pauses::total_nanoseconds));
    text += time_line(job, "Total", elapsed);
    text += time_line(job, "CPU", over_ranks(job, &RankTotals::cpu_nanoseconds));
    return text + fmt::format("\n  Productivity {:.1f}% of total elapsed\n", percent(mutator.sum, elapsed.sum));
}

}  // namespace mc::report
