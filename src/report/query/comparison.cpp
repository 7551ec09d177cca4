#include "report/query/comparison.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "report/query/line_matching.hpp"
#include "report/query/names.hpp"

namespace mc::report {
namespace {

// Two rows of one name in one profile, such as the `show` of two instances. Their extremes may be on different ranks,
// so those of the result are bounds.
census::Figure added(const census::Figure& a, const census::Figure& b, std::size_t rank_count) {
    if (a.sum == 0) return b;
    census::Figure both = a.max >= b.max ? a : b;
    both.sum = a.sum + b.sum;
    both.max = a.max + b.max;
    both.least_positive = a.min(rank_count) + b.min(rank_count);
    both.positive_ranks = std::max(a.positive_ranks, b.positive_ranks);
    return both;
}

// Adds the tables of one job after another to a comparison.
class RowMatcher {
public:
    explicit RowMatcher(std::size_t job_count) : job_count_(job_count) {}

    void add(const census::JobProfile& job, std::size_t index, const Table& table) {
        const bool is_native = job.invocation.runtime == census::Runtime::Native;
        std::map<std::pair<std::string, std::string>, std::vector<const Row*>> by_line;
        for (const Row& row : table.rows) {
            const std::string line = row.frame ? census::line_text(row.source) : "";
            if (!line.empty() && (is_native || table.key == census::Breakdown::Line)) {
                by_line[{row.name, line}].push_back(&row);
                continue;
            }
            // Two builds of a program need not have one name.
            const bool is_of_program = is_native && row.module == job.invocation.program;
            const auto [named, is_new] =
                named_rows_.try_emplace({row.name, is_of_program ? "" : row.module}, rows_.size());
            add_to(named->second, index, row, table.rank_count);
        }

        std::vector<ProfiledLine> lines;
        lines.reserve(by_line.size());
        for (const auto& [key, rows] : by_line)
            lines.push_back(
                {key.first, census::start_of_span(key.second).value_or(census::SourcePlace()), &job.sources});
        const std::vector<std::optional<std::size_t>> matches = match_lines(lines_, lines);
        std::size_t next = 0;
        for (const auto& [key, rows] : by_line) {
            const std::size_t place = matches[next].value_or(lines_.size());
            if (place == lines_.size()) {
                lines_.emplace_back();
                rows_of_lines_.push_back(rows_.size());
            }
            lines_[place] = std::move(lines[next++]);
            for (const Row* row : rows) add_to(rows_of_lines_[place], index, *row, table.rank_count);
        }
    }

    std::vector<Comparison::Row> take() { return std::move(rows_); }

private:
    void add_to(std::size_t position, std::size_t job, const Row& row, std::size_t rank_count) {
        if (position == rows_.size()) rows_.emplace_back().figures.resize(job_count_);
        Comparison::Row& match = rows_[position];
        census::Figure& figure = match.figures[job];
        if (figure.sum == 0) {
            std::tie(match.name, match.module, match.via) = std::tie(row.name, row.module, row.via);
            match.line = row.frame ? census::line_text(row.source) : "";
        }
        figure = added(figure, row.amount, rank_count);
    }

    std::size_t job_count_;
    std::vector<Comparison::Row> rows_;
    std::map<std::pair<std::string, std::string>, std::size_t> named_rows_;
    std::vector<ProfiledLine> lines_;         // Each as the latest job to have it has it,
    std::vector<std::size_t> rows_of_lines_;  // and its row.
};

std::uint64_t sample_weight(const census::JobProfile& job, std::string_view metric) {
    constexpr std::uint64_t kNativeSampleNanoseconds = 20'000'000;  // The longest; see docs/time.md.
    constexpr std::uint64_t kPageBytes = 4096;
    const std::uint64_t interval = job.invocation.sample_interval_bytes.value_or(0);
    if (metric == census::kTime || metric == census::kOpenMpWait) {
        const bool is_native = job.invocation.runtime == census::Runtime::Native;
        return is_native ? kNativeSampleNanoseconds : job.invocation.tick_nanoseconds;
    }
    if (metric == census::kBlocked) return census::kBlockedSampleNanoseconds;
    if (metric == census::kResident) return std::max(interval, kPageBytes);
    return metric == census::kLive || metric == census::kAllocated ? interval : 0;
}

Comparison::Job compared_job(const census::JobProfile& job, const std::string& path, std::string_view metric) {
    Comparison::Job compared{path, job.rank_count(), sample_weight(job, metric)};
    std::map<std::string_view, std::size_t> ranks_on_hosts;
    for (const census::RankTotals& rank : job.roster.totals) ++ranks_on_hosts[rank.host];
    for (const census::RankTotals& rank : job.roster.totals) {
        const std::size_t ranks = ranks_on_hosts[rank.host];
        const bool is_tighter = rank.host_memory_bytes / ranks < compared.host_memory_bytes / compared.ranks_per_host;
        if (rank.host_memory_bytes == 0 || (compared.host_memory_bytes > 0 && !is_tighter)) continue;
        compared.host_memory_bytes = rank.host_memory_bytes;
        compared.ranks_per_host = ranks;
    }
    return compared;
}

}  // namespace

std::string metric_asked(const Question& question, std::span<const census::JobProfile> jobs, Reader reader) {
    if (question.metric) return *question.metric;
    if (question.breakdown == census::Breakdown::Region) return std::string(census::kResident);
    const std::string leading = leading_metric(jobs);
    const auto has_key = [&](const census::JobProfile& job) {
        return !question.breakdown || has_breakdown(job, *question.breakdown, leading);
    };
    return reader == Reader::Person && std::ranges::all_of(jobs, has_key) ? leading : default_metric(jobs);
}

std::uint64_t Comparison::amount(const Row& row, std::size_t job, Statistic over_ranks) const {
    switch (over_ranks) {
    case Statistic::Max: return row.figures[job].max;
    case Statistic::Mean: return row.figures[job].sum / jobs[job].rank_count;
    case Statistic::Sum: break;
    }
    return row.figures[job].sum;
}

double Comparison::growth(const Row& row) const {
    return static_cast<double>(amount(row, jobs.size() - 1)) - static_cast<double>(amount(row, 0));
}

std::string Comparison::heading() const {
    constexpr std::array kMeanings{"the most on any rank", "the mean over ranks", "the sum over ranks"};
    return heading_of(metric, breakdown) + ": " + kMeanings.at(static_cast<std::size_t>(statistic));
}

std::string Comparison::label(const Row& row) const {
    return row_label(breakdown, row.name, row.line) + via_text(row.via);
}

census::Result<Comparison> compare(const std::vector<census::JobProfile>& jobs, const std::vector<std::string>& paths,
                                   const Question& question, census::Breakdown usual, Reader reader) {
    Comparison comparison;
    const std::string metric = metric_asked(question, jobs, reader);
    const auto has_lines = [&](const census::JobProfile& job) {
        return usual_key(job) == census::Breakdown::Line && has_breakdown(job, census::Breakdown::Line, metric);
    };
    if (std::ranges::all_of(jobs, has_lines)) usual = census::Breakdown::Line;
    if (metric == census::kLive) usual = default_key(jobs.front(), metric, usual);
    comparison.breakdown = question.breakdown.value_or(usual);
    comparison.statistic = question.statistic;
    comparison.total.name = "TOTAL";
    if (metric == census::kResident) comparison.own = {"the program's own data", "", "", {}};

    RowMatcher matcher(jobs.size());
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        census::Result<Table> table = query(jobs[index], comparison.breakdown, metric);
        if (!table) return census::Problem{paths[index] + ": " + table.problem().message};
        comparison.metric = table->metric;
        comparison.jobs.push_back(compared_job(jobs[index], paths[index], metric));
        comparison.total.figures.push_back(table->total);
        if (comparison.own)
            comparison.own->figures.push_back(counter_total(jobs[index], census::counter::kOwnResidentBytes));
        matcher.add(jobs[index], index, *table);
    }
    comparison.rows = matcher.take();
    std::ranges::stable_sort(comparison.rows, {}, [&](const Comparison::Row& row) {
        return std::tuple(-comparison.growth(row), std::string_view(row.name), std::string_view(row.module));
    });
    return comparison;
}

}  // namespace mc::report
