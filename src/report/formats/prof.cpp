#include "report/formats/prof.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "census/text/columns.hpp"
#include "report/formats/ghc_costs.hpp"
#include "report/query/names.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

// Readers of this format split a row at blanks, except between angle brackets.
std::string as_one_column(std::string text) {
    if (!text.starts_with('<'))
        std::replace_if(
            text.begin(), text.end(), [](unsigned char byte) { return byte <= ' '; }, '_');
    return text.empty() ? "<no location info>" : text;
}

class ProfWriter {
public:
    ProfWriter(const census::JobProfile& job, ProfDetail detail)
        : job_(job),
          detail_(detail),
          own_(costs_by_stack(job)),
          inherited_(own_),
          by_frame_(job.catalogue.frames.size()) {
        const std::vector<census::Stack>& stacks = job.catalogue.stacks;
        for (census::StackId stack = 0; stack < stacks.size(); ++stack) by_frame_[stacks[stack].frame].add(own_[stack]);
        for (std::size_t stack = stacks.size() - 1; stack > 0; --stack)
            inherited_[stacks[stack].parent].add(inherited_[stack]);
        for (census::FrameId frame = 0; frame < by_frame_.size(); ++frame)
            if (is_shown(frame)) total_.add(by_frame_[frame]);
    }

    std::string heading() const {
        const census::Invocation& invocation = job_.invocation;
        return fmt::format(
            "\t{} Time and Allocation Profiling Report  (Final)\n\n\t   {}\n\n"
            "\ttotal time  = {:11.2f} secs   ({} ticks @ {} us, {} processor{})\n"
            "\ttotal alloc = {:>11} bytes  (excludes profiling overheads)\n",
            date_text(invocation.start_unix_seconds), command_line(invocation),
            seconds(total_.ticks * invocation.tick_nanoseconds), total_.ticks, invocation.tick_nanoseconds / 1000,
            job_.rank_count(), job_.rank_count() == 1 ? "" : "s", grouped_digits(total_.allocated_bytes));
    }

    std::string cost_centres() const {
        std::vector<census::FrameId> frames =
            costliest_first(by_frame_.size(), [&](census::FrameId frame) { return by_frame_[frame]; });
        std::erase_if(frames, [&](census::FrameId frame) { return !is_shown(frame); });

        census::Columns table("<<<>>>>", " ");
        table.add(with_counts({"COST CENTRE", "MODULE", "SRC", " %time", "%alloc"}, " ticks", "    bytes"));
        table.add({});
        for (const census::FrameId frame : frames) {
            const Costs& costs = by_frame_[frame];
            const bool is_notable =
                percent(costs.ticks, total_.ticks) > 1 || percent(costs.allocated_bytes, total_.allocated_bytes) > 1;
            // Readers need at least one row here.
            if (!is_notable && detail_ != ProfDetail::Everything && frame != frames.front()) continue;
            std::vector<std::string> cells = frame_cells(frame, 0);
            add_shares(cells, costs);
            table.add(
                with_counts(std::move(cells), fmt::to_string(costs.ticks), fmt::to_string(costs.allocated_bytes)));
        }
        return table.text();
    }

    std::string tree() const {
        census::Columns table("<<<>>>>>>>>", " ");
        table.add(
            with_counts({"COST CENTRE", "MODULE", "SRC", "no.", "    entries", " %time", "%alloc", "  %time", "%alloc"},
                        " ticks", "    bytes"));
        table.add({});
        const auto inherited_costs = [&](census::StackId stack) { return inherited(stack); };
        for (const auto& [stack, depth] :
             census::preorder(job_.catalogue.stacks, costliest_first(own_.size(), inherited_costs))) {
            const census::FrameId frame = job_.catalogue.stacks[stack].frame;
            if (!is_shown(frame)) continue;
            const Costs& own = own_[stack];
            std::vector<std::string> cells = frame_cells(frame, depth);
            cells.push_back(fmt::to_string(report_number(stack)));
            cells.push_back(fmt::to_string(own.entries));
            add_shares(cells, own);
            add_shares(cells, inherited(stack));
            table.add(with_counts(std::move(cells), fmt::to_string(own.ticks), fmt::to_string(own.allocated_bytes)));
        }
        constexpr std::size_t kFirstShareColumn = 5;
        return std::string(table.start_of(kFirstShareColumn), ' ') + "   individual      inherited\n" + table.text();
    }

private:
    bool is_shown(census::FrameId frame) const {
        return detail_ == ProfDetail::Everything || job_.catalogue.frames[frame].kind != census::FrameKind::Runtime;
    }

    // The runtime's stacks are children of the root, which must not inherit those that are not shown.
    Costs inherited(census::StackId stack) const { return stack == census::kRootStack ? total_ : inherited_[stack]; }

    static std::vector<std::uint32_t> costliest_first(std::size_t count, auto costs_of) {
        std::vector<std::uint32_t> ids(count);
        std::iota(ids.begin(), ids.end(), 0U);
        std::stable_sort(ids.begin(), ids.end(), [&](std::uint32_t a, std::uint32_t b) {
            return std::pair(costs_of(a).ticks, costs_of(a).allocated_bytes) >
                   std::pair(costs_of(b).ticks, costs_of(b).allocated_bytes);
        });
        return ids;
    }

    std::vector<std::string> frame_cells(census::FrameId id, std::size_t depth) const {
        const census::Frame& frame = job_.catalogue.frames[id];
        return {std::string(depth, ' ') + as_one_column(frame.label), as_one_column(frame.module),
                as_one_column(frame.span)};
    }

    void add_shares(std::vector<std::string>& cells, const Costs& costs) const {
        cells.push_back(fmt::format("{:.1f}", percent(costs.ticks, total_.ticks)));
        cells.push_back(fmt::format("{:.1f}", percent(costs.allocated_bytes, total_.allocated_bytes)));
    }

    std::vector<std::string> with_counts(std::vector<std::string> cells, const std::string& ticks,
                                         const std::string& bytes) const {
        if (detail_ != ProfDetail::Shares) cells.insert(cells.end(), {ticks, bytes});
        return cells;
    }

    const census::JobProfile& job_;
    ProfDetail detail_;
    std::vector<Costs> own_;  // By stack, as is the next.
    std::vector<Costs> inherited_;
    std::vector<Costs> by_frame_;
    Costs total_;
};

}  // namespace

std::string prof_report(const census::JobProfile& job, ProfDetail detail) {
    const ProfWriter writer(job, detail);
    return writer.heading() + "\n" + writer.cost_centres() + "\n\n" + writer.tree();
}

}  // namespace mc::report
