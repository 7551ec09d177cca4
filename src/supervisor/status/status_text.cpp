#include "supervisor/status/status_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "census/backtrace/incident_text.hpp"
#include "census/profile/rank_text.hpp"
#include "census/text/columns.hpp"
#include "census/text/escaping.hpp"
#include "census/text/units.hpp"
#include "supervisor/fold.hpp"

namespace mc::supervisor {
namespace {

using census::size_text;

constexpr std::size_t kMostRankRows = 16;
constexpr std::size_t kLargestRankRows = 4;
constexpr std::size_t kHostLines = 4;
constexpr std::size_t kHolderRows = 5;
constexpr std::size_t kHolderWidth = 90;

std::string span_text(double seconds) {
    if (seconds < 120) return fmt::format("{:.0f} s", std::max(seconds, 1.0));
    if (seconds < 2 * 3600) return fmt::format("{:.0f} min", seconds / 60);
    return seconds < 48 * 3600 ? fmt::format("{:.1f} h", seconds / 3600) : fmt::format("{:.0f} days", seconds / 86400);
}

std::string trend_text(std::int64_t bytes_per_second) {
    if (bytes_per_second == 0) return "steady";
    return (bytes_per_second > 0 ? "+" : "-") + size_text(std::abs(bytes_per_second)) + "/s";
}

// Threads that are in MPI at once each add their time.
double mpi_share_of(const RankStatus& rank) {
    return std::min(1.0, static_cast<double>(rank.mpi_nanoseconds) /
                             static_cast<double>(std::max<std::uint64_t>(rank.run_nanoseconds, 1)));
}

// Of a figure that these ranks may or may not have.
std::string range_text(std::span<const RankStatus* const> ranks, auto&& has_it, auto&& value_of, auto&& text_of) {
    std::vector<decltype(value_of(*ranks.front()))> values;
    for (const RankStatus* const rank : ranks)
        if (has_it(*rank)) values.push_back(value_of(*rank));
    if (values.empty()) return "-";
    const auto [least, most] = std::ranges::minmax(values);
    return text_of(least) == text_of(most) ? text_of(most) : text_of(least) + " to " + text_of(most);
}

std::vector<std::string> row_of(std::string name, std::span<const RankStatus* const> ranks) {
    const auto resident = [](const RankStatus& rank) { return rank.resident_bytes; };
    const auto peak = [](const RankStatus& rank) { return rank.peak_resident_bytes; };
    return {std::move(name), range_text(ranks, resident, resident, size_text), range_text(ranks, peak, peak, size_text),
            range_text(
                ranks, [](const RankStatus& rank) { return rank.bytes_per_second.has_value(); },
                [](const RankStatus& rank) { return rank.bytes_per_second.value_or(0); }, trend_text),
            range_text(
                ranks, [](const RankStatus& rank) { return rank.run_nanoseconds > 0; }, mpi_share_of,
                [](double share) { return fmt::format("{:.0f}%", 100 * share); })};
}

// In a large job: the largest, the one that grows fastest, and the one that waits least and so may hold up the rest.
std::set<Rank> ranks_with_own_rows(const std::vector<RankStatus>& ranks) {
    std::vector<const RankStatus*> known;
    for (const RankStatus& rank : ranks)
        if (ranks.size() <= kMostRankRows || rank.resident_bytes > 0) known.push_back(&rank);
    std::set<Rank> chosen;
    if (ranks.size() > kMostRankRows && !known.empty()) {
        chosen.insert(std::ranges::max(known, {}, &RankStatus::bytes_per_second)->rank);
        chosen.insert(std::ranges::min(known, {}, [](const RankStatus* rank) { return mpi_share_of(*rank); })->rank);
        std::ranges::stable_sort(known, std::greater(), &RankStatus::resident_bytes);
        known.resize(std::min(known.size(), kLargestRankRows));
    }
    for (const RankStatus* const rank : known) chosen.insert(rank->rank);
    return chosen;
}

std::string rank_table(const std::vector<RankStatus>& ranks) {
    const bool has_mpi = std::ranges::any_of(ranks, [](const RankStatus& rank) { return rank.mpi_nanoseconds > 0; });
    census::Columns table("<>>>>", "   ");
    const auto add = [&](std::vector<std::string> row) {
        if (!has_mpi) row.pop_back();
        table.add(std::move(row));
    };
    add({"", "resident now", "peak", "trend", "time in MPI"});
    const std::set<Rank> chosen = ranks_with_own_rows(ranks);
    std::vector<const RankStatus*> others;
    for (const RankStatus& rank : ranks) {
        const RankStatus* const one = &rank;
        chosen.contains(rank.rank) ? add(row_of(census::rank_text(rank.rank), {&one, 1})) : others.push_back(one);
    }
    if (!others.empty()) add(row_of(census::counted(others.size(), "other rank"), others));
    return table.text("  ");
}

struct HostLoad {
    std::string name;
    std::uint64_t resident_bytes = 0;
    std::uint64_t allowed_bytes = 0;
    std::int64_t bytes_per_second = 0;

    double room_bytes() const { return static_cast<double>(allowed_bytes) - static_cast<double>(resident_bytes); }
    double seconds_until_full() const {
        return bytes_per_second > 0 ? std::max(room_bytes(), 0.0) / static_cast<double>(bytes_per_second) : INFINITY;
    }
};

// Those that will be full soonest come first.
std::string host_lines(const std::vector<RankStatus>& ranks) {
    std::map<std::string, HostLoad> by_name;
    for (const RankStatus& rank : ranks) {
        if (rank.resident_bytes == 0 || rank.allowed_bytes == 0) continue;
        HostLoad& host = by_name.try_emplace(rank.host, HostLoad{rank.host}).first->second;
        host.resident_bytes += rank.resident_bytes;
        host.allowed_bytes = std::max(host.allowed_bytes, rank.allowed_bytes);
        host.bytes_per_second += rank.bytes_per_second.value_or(0);
    }
    std::vector<HostLoad> hosts;
    hosts.reserve(by_name.size());
    for (auto& [name, host] : by_name) hosts.push_back(std::move(host));
    std::ranges::stable_sort(
        hosts, {}, [](const HostLoad& host) { return std::pair(host.seconds_until_full(), host.room_bytes()); });
    std::string text;
    for (const HostLoad& host : std::span(hosts).first(std::min(hosts.size(), kHostLines))) {
        text += fmt::format("  {} has up to {} resident, {:.0f}% of the {} that it allows", host.name,
                            size_text(host.resident_bytes),
                            100 * static_cast<double>(host.resident_bytes) / static_cast<double>(host.allowed_bytes),
                            size_text(host.allowed_bytes));
        if (host.bytes_per_second > 0)
            text += fmt::format("; at {} it reaches that limit in {}", trend_text(host.bytes_per_second),
                                span_text(host.seconds_until_full()));
        text += "\n";
    }
    if (hosts.size() > kHostLines)
        text += "  ... and " + census::counted(hosts.size() - kHostLines, "host") + " further from the limit\n";
    return text;
}

std::string holder_name(const census::Backtrace& stack, const census::Invocation& invocation,
                        census::BacktraceNamer& namer) {
    if (stack.empty()) return "other";
    if (const census::Frame& outermost = stack.back().frame; outermost.kind == census::FrameKind::Region)
        return "(" + outermost.label + ")" + (stack.size() > 1 ? " " + stack.front().frame.label : "");
    const std::string place = census::place_text(namer.named(stack), census::kResident, invocation.skipped_functions);
    return place.empty() ? census::call_text(stack.front().frame) : place;
}

std::string holder_table(const JobStatus& job, census::Symboliser* symboliser) {
    const std::vector<RankStatus>& ranks = job.ranks;
    const bool is_resident = std::ranges::any_of(ranks, &RankStatus::are_holders_resident);
    census::BacktraceNamer namer(symboliser);
    std::map<std::string, census::Figure> by_name;
    for (const RankStatus& rank : ranks) {
        if (rank.are_holders_resident != is_resident) continue;
        std::map<std::string, std::uint64_t> own;
        for (const MemoryHolder& holder : rank.holders)
            own[holder_name(holder.stack, job.invocation, namer)] += holder.bytes;
        for (const auto& [name, bytes] : own)
            by_name[name] = merge(by_name[name], census::Figure::of(rank.rank, bytes));
    }
    std::vector<std::pair<std::string, census::Figure>> rows(by_name.begin(), by_name.end());
    if (rows.empty()) return "";
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second.max; });
    census::Columns table("<>", "   ");
    table.add({is_resident ? "largest stacks, resident now" : "largest stacks, live at the latest census", "most"});
    for (const auto& [name, figure] : std::span(rows).first(std::min(rows.size(), kHolderRows)))
        table.add({census::shortened(name, kHolderWidth),
                   size_text(figure.max) + " on " + census::rank_text(figure.max_rank)});
    return table.text("  ");
}

std::string stack_lines(const std::vector<RankStatus>& ranks, census::Symboliser* symboliser) {
    std::vector<RankReport> reports;
    for (const RankStatus& rank : ranks) {
        RankReport& report = reports.emplace_back();
        report.rank = rank.rank;
        report.sample = rank.sample;
        report.state = rank.state;
        report.has_ended_well = rank.has_finished;
    }
    return census::incident_text(fold_reports({.kind = census::IncidentKind::Inquiry}, reports, symboliser),
                                 /*is_brief=*/true);
}

}  // namespace

std::string status_text(const JobStatus& job, census::Symboliser* symboliser) {
    const std::uint64_t age = std::ranges::max_element(job.ranks, {}, &RankStatus::run_nanoseconds)->run_nanoseconds;
    std::string text =
        fmt::format("{} has been running on {} for {}\n", job.invocation.program,
                    census::counted(job.ranks.size(), "rank"), span_text(static_cast<double>(age) / 1e9));
    if (job.other_jobs > 0)
        text += fmt::format("It is one of {} jobs that have this profile's name\n", job.other_jobs + 1);
    for (const std::string& part : {rank_table(job.ranks), host_lines(job.ranks), holder_table(job, symboliser),
                                    stack_lines(job.ranks, symboliser)})
        if (!part.empty()) text += "\n" + part;
    return census::escaped_lines(text);
}

}  // namespace mc::supervisor
