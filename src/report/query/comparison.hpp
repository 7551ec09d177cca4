// The rows of several profiles, lined up.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/query/rows.hpp"

namespace mc::report {

// How one number is made of the ranks' amounts.
enum class Statistic : std::uint8_t { Max, Mean, Sum };

struct Question {
    std::optional<std::string> metric;
    std::optional<census::Breakdown> breakdown;
    Statistic statistic = Statistic::Max;
};

// Scripts read live bytes unless they ask for another metric, and people are shown resident bytes if there are any.
enum class Reader : std::uint8_t { Person, Script };

std::string metric_asked(const Question& question, std::span<const census::JobProfile> jobs, Reader reader);

struct Comparison {
    struct Job {
        std::string path;
        std::size_t rank_count = 0;
        std::uint64_t sample_weight = 0;      // How much of the metric one sample stands for; 0 if it is exact.
        std::uint64_t host_memory_bytes = 0;  // Of the host that allows each of its ranks least; 0 if unknown.
        std::size_t ranks_per_host = 1;       // Of that host.
    };

    // Rows are matched by name and module, or by `match_lines` where a function has a row for each of its lines.
    struct Row {
        std::string name;
        std::string module;
        std::string line;                     // In the last profile that has the row.
        std::vector<census::Figure> figures;  // One for each job.
        std::string via{};
    };

    census::Metric metric;
    census::Breakdown breakdown = census::Breakdown::Stack;
    Statistic statistic = Statistic::Max;
    std::vector<Job> jobs;
    Row total;
    std::optional<Row> own;  // Of resident bytes: the regions that hold the program's data.
    std::vector<Row> rows;

    std::uint64_t amount(const Row& row, std::size_t job, Statistic over_ranks) const;
    std::uint64_t amount(const Row& row, std::size_t job) const { return amount(row, job, statistic); }
    double growth(const Row& row) const;  // From the first job to the last.
    std::string heading() const;
    std::string label(const Row& row) const;
};

// `jobs` are those stored at `paths`. Rows come greatest growth first. `usual` stands in for a breakdown not
// asked for, except that native programs are compared by line.
census::Result<Comparison> compare(const std::vector<census::JobProfile>& jobs, const std::vector<std::string>& paths,
                                   const Question& question, census::Breakdown usual, Reader reader = Reader::Person);

}  // namespace mc::report
