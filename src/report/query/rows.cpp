#include "report/query/rows.hpp"

#include <algorithm>
#include <cmath>

#include "report/query/names.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

Row row_about(const census::Catalogue& catalogue, census::FrameId frame, std::string name,
              const census::Figure& bytes) {
    return {std::move(name), catalogue.frames[frame].module, catalogue.frames[frame].span, bytes, frame};
}

Row band_row(const census::Catalogue& catalogue, const census::Band& band, const census::Figure& bytes) {
    std::string name = band_name(catalogue, band);
    const bool is_of_frame =
        band.breakdown == census::Breakdown::CostCentre || band.breakdown == census::Breakdown::Function;
    if (is_of_frame && band.kind == census::BandKind::Plain)
        return row_about(catalogue, band.frame, std::move(name), bytes);
    if (band.stacks.size() == 1)
        return row_about(catalogue, catalogue.stacks[band.stacks[0]].frame, std::move(name), bytes);

    std::vector<std::string> modules;
    std::vector<std::string> spans;
    for (const census::StackId member : band.stacks) {
        modules.push_back(catalogue.top_frame(member).module);
        spans.push_back(catalogue.top_frame(member).span);
    }
    return {std::move(name), joined(modules, " "), joined(spans, " "), bytes, std::nullopt};
}

}  // namespace

std::vector<Row> rows_of(const census::JobProfile& job, census::Breakdown breakdown) {
    const census::Catalogue& catalogue = job.catalogue;
    std::vector<Row> rows;
    if (breakdown == census::Breakdown::Stack) {
        for (census::StackId stack = 0; stack < job.stacks.size(); ++stack) {
            const census::Figure& bytes = job.stacks[stack].peak_bytes;
            if (bytes.sum > 0)
                rows.push_back(
                    row_about(catalogue, catalogue.stacks[stack].frame, stack_name(catalogue, stack), bytes));
        }
    }
    for (census::BandId band = 0; band < catalogue.bands.size(); ++band)
        if (catalogue.bands[band].breakdown == breakdown && job.band_peak_bytes[band].sum > 0)
            rows.push_back(band_row(catalogue, catalogue.bands[band], job.band_peak_bytes[band]));
    std::stable_sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) { return a.bytes.sum > b.bytes.sum; });
    return rows;
}

std::vector<census::Costs> costs_by_frame(const census::JobProfile& job) {
    std::vector<census::Costs> costs(job.catalogue.frames.size());
    for (census::StackId stack = 0; stack < job.stacks.size(); ++stack) {
        census::Costs& of_frame = costs[job.catalogue.stacks[stack].frame];
        of_frame.entries += job.stacks[stack].entries.sum;
        of_frame.ticks += job.stacks[stack].ticks.sum;
        of_frame.allocated_bytes += job.stacks[stack].allocated_bytes.sum;
    }
    return costs;
}

double mean(const census::Figure& figure, std::size_t rank_count) {
    return static_cast<double>(figure.sum) / static_cast<double>(rank_count);
}

// The difference is taken in integers: in floating point, equal large values would cancel to noise and not to 0.
double standard_deviation(const census::Figure& figure, std::size_t rank_count) {
    const __uint128_t squares = static_cast<__uint128_t>(figure.sum_of_squares.high) << 64 | figure.sum_of_squares.low;
    const __uint128_t squared_sum = static_cast<__uint128_t>(figure.sum) * figure.sum;
    const auto ranks = static_cast<double>(rank_count);
    const auto whole_part = squares - squared_sum / rank_count;
    const double spread = static_cast<double>(whole_part) - static_cast<double>(squared_sum % rank_count) / ranks;
    return std::sqrt(std::max(spread, 0.0) / ranks);
}

}  // namespace mc::report
