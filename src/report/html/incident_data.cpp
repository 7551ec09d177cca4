#include <map>
#include <set>

#include "census/backtrace/incident_text.hpp"
#include "census/text/columns.hpp"
#include "census/text/escaping.hpp"
#include "report/html/page_data.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using nlohmann::json;

constexpr std::size_t kHeadlineWidth = 120;

std::string headline_of(const census::Incident& incident) {
    if (!incident.headline.empty() || incident.failures.empty()) return incident.headline;
    const census::FailureGroup& first = incident.failures.front();
    return ranks_text(first.ranks) + " failed: " + first.cause.substr(0, first.cause.find('\n'));
}

bool is_users_line(const census::Frame& frame) {
    const bool is_users = frame.owner == census::FrameOwner::User || frame.owner == census::FrameOwner::None;
    return is_users && census::start_of_span(frame.span);
}

// For the source: the innermost line of the user's in each failure, and then where the other ranks stood.
json marked_lines(const census::Incident& incident) {
    json marks = json::array();
    for (const census::FailureGroup& group : incident.failures) {
        const auto call = std::ranges::find_if(group.stack, is_users_line, &census::Call::frame);
        if (call != group.stack.end())
            marks.push_back(
                {{"place", place_data(call->frame.span)}, {"text", ranks_text(group.ranks) + " failed here"}});
    }
    // A rank that has a line of the user's further in is marked there. Children follow their parents.
    const std::vector<census::Branch>& tree = incident.tree;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        if (!is_users_line(tree[index].call.frame)) continue;
        std::set<census::Rank> ranks(tree[index].ranks.begin(), tree[index].ranks.end());
        for (std::size_t below = index + 1;
             below < tree.size() && tree[below].depth > tree[index].depth && !ranks.empty(); ++below)
            if (is_users_line(tree[below].call.frame))
                for (const census::Rank rank : tree[below].ranks) ranks.erase(rank);
        if (ranks.empty()) continue;
        const std::vector<census::Rank> rising(ranks.begin(), ranks.end());
        marks.push_back({{"place", place_data(tree[index].call.frame.span)},
                         {"text", ranks_text(rising) + (rising.size() == 1 ? " was here" : " were here")}});
    }
    return marks;
}

}  // namespace

json incident_data(const census::Incident& incident) {
    json calls = json::object();
    const auto add = [&](const census::Frame& frame) {
        calls[census::escaped_lines(census::call_text(frame))] = {{"name", frame.label},
                                                                  {"place", place_data(frame.span)}};
    };
    json failed = json::array();
    for (const census::FailureGroup& group : incident.failures) {
        for (const census::Call& call : group.stack) add(call.frame);
        for (const census::Rank rank : group.ranks) failed.push_back(number_of(rank));
    }
    for (const census::Branch& branch : incident.tree) add(branch.call.frame);
    const bool has_cause = incident.kind == census::IncidentKind::Hang && !incident.waits.empty();
    return {{"headline", census::shortened(headline_of(incident), kHeadlineWidth)},
            {"text", census::incident_text(incident)},
            {"calls", std::move(calls)},
            {"marks", marked_lines(incident)},
            {"failed", std::move(failed)},
            {"causeOfHang", has_cause ? incident.waits.front() : ""}};
}

}  // namespace mc::report
