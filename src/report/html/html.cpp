#include "report/html/html.hpp"

#include <fmt/format.h>

#include "report/formats/changes.hpp"
#include "report/formats/scaling.hpp"
#include "report/formats/summary.hpp"
#include "report/html/assets.hpp"
#include "report/html/page_data.hpp"

namespace mc::report {
namespace {

// The views of single ranks share these, so that the page stays small. Past them, the smallest stacks are folded.
constexpr std::size_t kKeysOfRankViews = 120'000;
constexpr std::size_t kMomentsOfRankViews = 8'000;

constexpr std::string_view kPage = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} - mpicensus</title>
<style>
{style}</style>
</head>
<body>
<noscript><pre>{summary}</pre></noscript>
{data}<script>
"use strict";
{script}</script>
</body>
</html>
)";

std::string html_text(std::string_view text) {
    std::string escaped;
    for (const char character : text)
        escaped += character == '&' ? "&amp;" : character == '<' ? "&lt;" : std::string(1, character);
    return escaped;
}

// In JSON a `<` occurs only within a string. With none left, nothing can end the element or open a comment in it.
std::string data_element(const std::string& id, const nlohmann::json& data) {
    std::string element = R"(<script type="application/json" id=")" + id + "\">";
    for (const char character : data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
        if (character == '<') {
            element += "\\u003c";
        } else {
            element += character;
        }
    }
    return element + "</script>\n";
}

std::string rank_views(const census::JobProfile& job, const std::vector<census::Metric>& metrics) {
    const std::vector<census::RankProfile>& wholes = job.roster.wholes;
    if (job.rank_count() == 1 || wholes.empty()) return "";
    census::Limits limits;
    limits.keys = kKeysOfRankViews / wholes.size();
    limits.moments = std::clamp(kMomentsOfRankViews / wholes.size(), std::size_t{2}, limits.moments);
    std::string elements;
    for (const census::RankProfile& rank : wholes)
        elements += data_element(fmt::format("view-{}", number_of(rank.totals.rank)),
                                 view_data(census::merge_ranks(job.invocation, {&rank, 1}, limits), metrics));
    return elements;
}

// `text` is for a browser that runs no scripts.
std::string page_of(const std::string& title, const std::string& text, const std::string& data, const char* script) {
    return fmt::format(kPage, fmt::arg("title", html_text(title)), fmt::arg("style", kPageStyle),
                       fmt::arg("summary", html_text(text)), fmt::arg("data", data), fmt::arg("script", script));
}

}  // namespace

std::string html_report(const census::JobProfile& job) {
    const std::vector<census::Metric> metrics = page_metrics(job);
    const std::string data = data_element("job", job_data(job)) + data_element("view-all", view_data(job, metrics)) +
                             rank_views(job, metrics);
    return page_of(job.invocation.program, summary(job), data, kPageScript);
}

std::string changes_html(const Comparison& comparison) {
    return page_of("Changes", changes_text(comparison), data_element("comparison", changes_data(comparison)),
                   kComparisonScript);
}

std::string scaling_html(const Comparison& comparison) {
    return page_of("Scaling", scaling_text(comparison), data_element("comparison", scaling_data(comparison)),
                   kComparisonScript);
}

}  // namespace mc::report
