#include "report/query/scaling_trend.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace mc::report {
namespace {

constexpr double kLeastExponent = 0.1;  // Doubling the ranks changes the amount by 7%.

// The most of many ranks' estimates rises with their number, though none holds more, so two would be too few.
constexpr double kStandardErrors = 3;

// Of an amount that is a count of samples, each of which stands for `sample_weight`.
double sampling_variance(const Comparison& comparison, Statistic statistic, std::size_t job, double amount) {
    const auto weight = static_cast<double>(comparison.jobs[job].sample_weight);
    const double averaged = statistic == Statistic::Mean ? static_cast<double>(comparison.jobs[job].rank_count) : 1;
    return amount * weight / averaged;
}

ScalingTrend trend_by(const Comparison& comparison, const Comparison::Row& row, Statistic statistic) {
    std::set<std::size_t> sizes;
    std::vector<std::pair<double, double>> amounts;  // With their variances.
    double sum_x = 0;
    double sum_y = 0;
    double sum_xx = 0;
    double sum_xy = 0;
    for (std::size_t job = 0; job < comparison.jobs.size(); ++job) {
        const auto amount = static_cast<double>(comparison.amount(row, job, statistic));
        if (amount == 0) continue;
        sizes.insert(comparison.jobs[job].rank_count);
        amounts.emplace_back(amount, sampling_variance(comparison, statistic, job, amount));
        const double x = std::log(comparison.jobs[job].rank_count);
        const double y = std::log(amount);
        sum_x += x;
        sum_y += y;
        sum_xx += x * x;
        sum_xy += x * y;
    }
    if (sizes.size() < 2) return {};
    const auto count = static_cast<double>(amounts.size());
    const double exponent = (count * sum_xy - sum_x * sum_y) / (count * sum_xx - sum_x * sum_x);
    const auto [least, most] = std::ranges::minmax(amounts);
    const double error = kStandardErrors * std::sqrt(least.second + most.second);
    if (std::abs(exponent) < kLeastExponent && error < least.first) return {ScalingTrend::Kind::Steady, exponent};
    if (most.first - least.first <= error) return {ScalingTrend::Kind::WithinError};
    return {std::abs(exponent) < kLeastExponent ? ScalingTrend::Kind::Steady : ScalingTrend::Kind::Changing, exponent};
}

// A rank's total, as a function of how many times larger than the largest job a job is.
class ProjectedTotal {
public:
    ProjectedTotal(const Comparison& comparison, Statistic statistic)
        : now_(static_cast<double>(comparison.amount(comparison.total, comparison.jobs.size() - 1, statistic))) {
        for (const Comparison::Row& row : comparison.rows) {
            const auto amount = static_cast<double>(comparison.amount(row, comparison.jobs.size() - 1, statistic));
            const ScalingTrend trend = trend_by(comparison, row, statistic);
            if (amount > 0 && trend.kind == ScalingTrend::Kind::Changing)
                terms_.push_back({&row, amount, trend.exponent.value_or(0)});
        }
    }

    // The maxima of rows may be on different ranks, so what falls must not hide what grows.
    double at(double factor) const {
        double total = now_;
        for (const Term& term : terms_) total += term.at(factor) - term.amount;
        const Term* const largest = largest_growing(factor);
        return std::max(total, largest != nullptr ? largest->at(factor) : 0);
    }

    const Comparison::Row* cause(double factor) const {
        const Term* const largest = largest_growing(factor);
        return largest != nullptr ? largest->row : nullptr;
    }

private:
    struct Term {
        const Comparison::Row* row;
        double amount;
        double exponent;

        double at(double factor) const { return amount * std::pow(factor, exponent); }
    };

    const Term* largest_growing(double factor) const {
        const Term* largest = nullptr;
        for (const Term& term : terms_)
            if (term.exponent > 0 && (largest == nullptr || term.at(factor) > largest->at(factor))) largest = &term;
        return largest;
    }

    double now_;
    std::vector<Term> terms_;
};

}  // namespace

ScalingTrend scaling_trend(const Comparison& comparison, const Comparison::Row& row) {
    return trend_by(comparison, row, comparison.statistic);
}

std::vector<const Comparison::Row*> largest_at_scale(const Comparison& comparison, std::size_t limit) {
    std::vector<const Comparison::Row*> rows;
    rows.reserve(comparison.rows.size());
    for (const Comparison::Row& row : comparison.rows) rows.push_back(&row);
    std::ranges::stable_sort(rows, std::greater<>(), [&](const Comparison::Row* row) {
        return std::pair(comparison.amount(*row, comparison.jobs.size() - 1), comparison.amount(*row, 0));
    });
    rows.resize(std::min(rows.size(), limit));
    return rows;
}

std::optional<Projection> project_memory(const Comparison& comparison) {
    using census::Breakdown;
    const bool is_memory = comparison.metric.name == census::kLive || comparison.metric.name == census::kResident;
    const Breakdown key = comparison.breakdown;
    const bool rows_add_up =
        key != Breakdown::Function && key != Breakdown::Phase && key != Breakdown::Unfreed && key != Breakdown::Lost;
    if (!is_memory || !rows_add_up) return std::nullopt;
    const ProjectedTotal highest(comparison, Statistic::Max);
    if (highest.cause(1) == nullptr) return std::nullopt;

    const ProjectedTotal typical(comparison, Statistic::Mean);
    const Comparison::Job& largest = comparison.jobs.back();
    const auto size = static_cast<double>(largest.rank_count);
    const auto projection = [&](double factor, bool fills_host) {
        const double bytes = std::min(highest.at(factor), 1e19);
        return Projection{highest.cause(factor), size * factor, static_cast<std::uint64_t>(bytes), fills_host};
    };
    constexpr double kStep = 1.01;
    const auto neighbours = static_cast<double>(largest.ranks_per_host - 1);
    for (int step = 1; largest.host_memory_bytes > 0 && size * std::pow(kStep, step) <= kMostProjectedRanks; ++step) {
        const double factor = std::pow(kStep, step);
        if (highest.at(factor) + neighbours * typical.at(factor) >= static_cast<double>(largest.host_memory_bytes))
            return projection(factor, /*fills_host=*/true);
    }
    return projection(10, /*fills_host=*/false);
}

}  // namespace mc::report
