#include "census/backtrace/incident_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>

#include "census/profile/blame.hpp"
#include "census/profile/rank_text.hpp"
#include "census/symbols/module_kind.hpp"
#include "census/text/escaping.hpp"
#include "census/text/short_name.hpp"

namespace mc::census {
namespace {

struct Extent {
    std::size_t failures;
    std::size_t remarks;  // Of each list.
    std::size_t stack_lines;
    std::size_t tree_lines;
};

constexpr Extent kBriefExtent{4, 4, 80, 120};
constexpr Extent kWholeExtent{SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX};

std::string left_out(std::size_t count, std::string_view things) {
    return fmt::format("... {} more {}, which mpicensus report shows", count, things);
}

// Each line of `text`, and a newline after the last.
void add_indented(std::string& out, std::size_t indent, std::string_view text) {
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        out.append(line.empty() ? 0 : indent, ' ').append(line).append("\n");
        text.remove_prefix(std::min(text.size(), line.size() + 1));
    }
}

// Keeps both ends.
void add_lines(std::string& out, const std::vector<std::string>& lines, std::size_t limit) {
    const std::size_t skipped = lines.size() - std::min(limit, lines.size());
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (skipped > 1 && index == limit - limit / 4) {
            add_indented(out, 2, left_out(skipped, "lines"));
            index += skipped;
        }
        add_indented(out, 2, lines[index]);
    }
}

std::string recursion_text(const Call& call, std::uint64_t fewest_repeats, std::string_view side) {
    if (call.cycle == 0) return "";
    const std::string times = fewest_repeats == call.repeats
                                  ? fmt::format("{} times", call.repeats)
                                  : fmt::format("{} to {} times", fewest_repeats, call.repeats);
    if (call.cycle == 1) return fmt::format("  [{}]", times);
    return fmt::format("  [{}, with the {} {}]", times,
                       call.cycle == 2 ? "line" : fmt::format("{} lines", call.cycle - 1), side);
}

std::string hosts_text(const std::vector<std::string>& hosts) {
    constexpr std::size_t kNamedHosts = 3;
    if (hosts.size() <= kNamedHosts) return fmt::to_string(fmt::join(hosts, ", "));
    return fmt::format("{} and {} other hosts", hosts[0], hosts.size() - 1);
}

void add_remarks(std::string& out, const std::vector<Remark>& remarks, std::size_t limit, auto&& add) {
    for (std::size_t index = 0; index < std::min(limit, remarks.size()); ++index) add(remarks[index]);
    if (remarks.size() > limit) add_indented(out, 2, left_out(remarks.size() - limit, "of these"));
}

void add_failure_group(std::string& out, const FailureGroup& group, const Extent& extent) {
    out += fmt::format("mpicensus: {} failed on {}:\n", ranks_text(group.ranks), hosts_text(group.hosts));
    add_indented(out, 0, group.cause);
    add_remarks(out, group.other_causes, extent.remarks, [&](const Remark& remark) {
        out +=
            fmt::format("  or, on {}: {}\n", ranks_text(remark.ranks), remark.text.substr(0, remark.text.find('\n')));
    });
    if (group.stack.empty()) return;
    std::vector<std::string> lines;
    for (const Call& call : group.stack)
        lines.push_back(call_text(call.frame) + recursion_text(call, call.repeats, "above"));
    out += "Backtrace, innermost call first:\n";
    add_lines(out, lines, extent.stack_lines);
}

std::vector<bool> which_have_siblings(const std::vector<Branch>& tree) {
    std::vector<bool> has_sibling(tree.size(), false);
    std::vector<std::size_t> path;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const std::size_t depth = std::min<std::size_t>(tree[index].depth, path.size());
        if (depth < path.size()) has_sibling[index] = has_sibling[path[depth]] = true;
        path.resize(depth);
        path.push_back(index);
    }
    return has_sibling;
}

// A run of calls that the same ranks share is written flat, under one heading.
std::vector<std::string> tree_lines(const std::vector<Branch>& tree) {
    struct Ancestor {
        const Branch* branch;
        std::size_t indent;
    };
    const std::vector<bool> has_sibling = which_have_siblings(tree);
    std::vector<std::string> lines;
    std::vector<Ancestor> path;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const Branch& branch = tree[index];
        path.resize(std::min<std::size_t>(branch.depth, path.size()));
        std::size_t indent = path.empty() ? 0 : path.back().indent;
        if (path.empty() || has_sibling[index] || branch.ranks != path.back().branch->ranks) {
            lines.push_back(std::string(indent, ' ') + ranks_text(branch.ranks) + ":");
            indent += 2;
        }
        lines.push_back(std::string(indent, ' ') + call_text(branch.call.frame) +
                        recursion_text(branch.call, branch.fewest_repeats, "below"));
        path.push_back({&branch, indent});
    }
    return lines;
}

void add_waits(std::string& out, const Incident& incident) {
    if (incident.waits.empty()) return;
    out += incident.failures.empty() ? "Who waits for whom:\n" : "\nWho waits for whom:\n";
    for (const std::string& line : incident.waits) add_indented(out, 2, escaped(line));
}

void add_others(std::string& out, const Incident& incident, const Extent& extent) {
    if (incident.tree.empty() && incident.states.empty()) return;
    if (!incident.failures.empty() || !incident.waits.empty()) out += "\n";
    out += incident.failures.empty() ? "Where the ranks were" : "Where the rest of the job was";
    out += incident.tree.empty() ? ":\n" : ", outermost call first:\n";
    add_lines(out, tree_lines(incident.tree), extent.tree_lines);
    add_remarks(out, incident.states, extent.tree_lines,
                [&](const Remark& remark) { add_indented(out, 2, ranks_text(remark.ranks) + ": " + remark.text); });
}

}  // namespace

std::string call_text(const Frame& frame) {
    const std::string_view file = file_name(frame.module);
    if (frame.label.empty()) return fmt::format("{}+{:#x}", file.empty() ? "??" : file, frame.offset);
    if (!frame.span.empty()) return fmt::format("{} ({})", frame.label, frame.span);
    if (frame.module == kMpiModule || frame.label.starts_with(file)) return frame.label;
    return fmt::format("{} (in {})", frame.label, file);
}

std::string place_text(const Backtrace& stack, std::string_view metric, std::span<const std::string> skipped) {
    constexpr std::size_t kNameWidth = 50;
    Catalogue chain;
    for (auto call = stack.rbegin(); call != stack.rend(); ++call) {
        if (call->frame.kind == FrameKind::Runtime) continue;
        const auto last = static_cast<StackId>(chain.stacks.size() - 1);
        chain.frames.push_back(call->frame);
        chain.stacks.push_back({last, last + 1});
    }
    const auto text_of = [&](FrameId id) {
        Frame frame = chain.frames[id];
        frame.label = short_name(frame.label, kNameWidth);
        return call_text(frame);
    };
    const Blame blame = blame_stacks(chain, metric, skipped).back();
    if (blame.frame == kRootFrame) return "";
    const std::string via = short_name(via_name(chain, blame), kNameWidth);
    return text_of(blame.frame) + (via.empty() ? "" : " via " + via) +
           (blame.frame > 1 ? ", called from " + text_of(blame.frame - 1) : "");
}

std::string incident_text(const Incident& incident, bool is_brief) {
    const Extent& extent = is_brief ? kBriefExtent : kWholeExtent;
    std::string out = incident.headline.empty() ? "" : "mpicensus: " + incident.headline + "\n";
    std::vector<Rank> unshown;
    for (std::size_t index = 0; index < incident.failures.size(); ++index) {
        const FailureGroup& group = incident.failures[index];
        if (index < extent.failures) {
            add_failure_group(out.append(out.empty() ? "" : "\n"), group, extent);
        } else {
            unshown.insert(unshown.end(), group.ranks.begin(), group.ranks.end());
        }
    }
    std::sort(unshown.begin(), unshown.end());
    if (!unshown.empty())
        out += fmt::format("\nmpicensus: {} failed in other ways, which mpicensus report shows\n", ranks_text(unshown));
    add_waits(out, incident);
    add_others(out, incident, extent);
    add_remarks(out, incident.thread_dumps, extent.remarks, [&](const Remark& dump) {
        out += fmt::format("\nThreads of {}:\n", ranks_text(dump.ranks));
        add_indented(out, 2, dump.text);
    });
    return escaped_lines(out);
}

std::string lack_text(const std::vector<Rank>& partial_ranks) {
    if (partial_ranks.empty()) return "";
    return "the profile is partial: it ends at the last census of " + ranks_text(partial_ranks);
}

}  // namespace mc::census
