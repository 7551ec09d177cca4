#include "tools/cli/question.hpp"

#include "report/query/rows.hpp"
#include "tools/cli/output.hpp"

namespace mc::tools {
namespace {

std::vector<std::string> keys_in(const auto& table) {
    std::vector<std::string> keys;
    keys.reserve(table.size());
    for (const auto& row : table) keys.emplace_back(row.key);
    return keys;
}

}  // namespace

census::Result<report::Question> question_of(const CommandLine& line, const std::string& other_key) {
    report::Question question;
    if (const std::optional<std::string> key = line.value_of("--by")) {
        std::vector<std::string> keys = keys_in(census::kBreakdownNames);
        if (!other_key.empty()) keys.push_back(other_key);
        census::Result<std::size_t> chosen = choose("--by", *key, "keys", keys);
        if (!chosen) return chosen.problem();
        if (*chosen < census::kBreakdownNames.size()) question.breakdown = census::kBreakdownNames[*chosen].breakdown;
    }
    if (const std::optional<std::string> key = line.value_of("--metric")) {
        census::Result<std::size_t> chosen = choose("--metric", *key, "metrics", keys_in(report::kMetrics));
        if (!chosen) return chosen.problem();
        question.metric = report::kMetrics[*chosen].metric;
    }
    census::Result<std::size_t> statistic =
        choose("--ranks", line.value_of("--ranks").value_or("max"), "statistics", {"max", "mean", "sum"});
    if (!statistic) return statistic.problem();
    question.statistic = static_cast<report::Statistic>(*statistic);
    return question;
}

census::Result<std::string> output_path_of(const CommandLine& line) {
    const std::string path = line.value_of("-o").value_or("");
    for (const std::string& operand : line.operands)
        if (is_same_file(path, operand)) return census::Problem{"-o " + path + " would overwrite the profile"};
    return path;
}

}  // namespace mc::tools
