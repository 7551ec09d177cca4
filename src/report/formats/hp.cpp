#include "report/formats/hp.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "census/text/columns.hpp"
#include "report/query/names.hpp"
#include "report/query/rows.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::Breakdown;

// hp2ps fails on a word or a string of some thousands of bytes, and a character takes up to four.
constexpr std::size_t kLongestHpWord = 1000;

constexpr std::array<std::string_view, 7> kHpKeywords{"JOB",  "DATE",         "SAMPLE_UNIT", "VALUE_UNIT",
                                                      "MARK", "BEGIN_SAMPLE", "END_SAMPLE"};

std::string hp_string(const std::string& text) {
    std::string quoted = "\"";
    for (const char character : census::shortened(text, kLongestHpWord))
        quoted.append(character == '"' ? 2 : 1, character);
    return quoted + "\"";
}

// A band must be one word that hp2ps takes for neither a keyword, a number nor a string.
std::string hp_word(const std::string& name) {
    std::string word = census::shortened(name, kLongestHpWord);
    std::replace_if(
        word.begin(), word.end(), [](unsigned char byte) { return byte <= ' '; }, '_');
    const bool is_misread = word.empty() || word.find_first_of("0123456789\"") == 0 ||
                            std::find(kHpKeywords.begin(), kHpKeywords.end(), word) != kHpKeywords.end();
    return is_misread ? "(" + word + ")" : word;
}

std::string hp_label(const census::Catalogue& catalogue, census::BandId id, std::size_t width) {
    const census::Band& band = catalogue.bands[id];
    if (band.kind == census::BandKind::Plain && band.breakdown == Breakdown::Retainer)
        return census::shortened(fmt::format("({}){}", report_number(id), band_name(catalogue, band)), width, "");
    if (band.kind == census::BandKind::Plain && band.breakdown == Breakdown::Stack &&
        band.stacks[0] != census::kRootStack)
        return fmt::format("({}){}", report_number(band.stacks[0]),
                           census::shortened(joined(frame_names(catalogue, band.stacks[0]), "/"), width - 1));
    return band_name(catalogue, band);
}

std::string hp_sample(std::uint64_t time_nanoseconds, const std::string& bands) {
    return fmt::format("BEGIN_SAMPLE {0:.6f}\n{1}END_SAMPLE {0:.6f}\n", seconds(time_nanoseconds), bands);
}

std::string legend_member(const census::Catalogue& catalogue, census::StackId stack) {
    std::vector<std::string> frames;
    for (; stack != census::kRootStack; stack = catalogue.stacks[stack].parent)
        frames.push_back(catalogue.top_frame(stack).module + "." + catalogue.top_frame(stack).label);
    return "<" + joined(frames, ",") + ">";
}

}  // namespace

std::string hp_report(const census::JobProfile& job, Breakdown breakdown, std::size_t label_width) {
    // Only the flags say what the bands are.
    census::Invocation invocation = job.invocation;
    if (census::breakdown_in(invocation.runtime_flags) != breakdown)
        invocation.runtime_flags.emplace_back(name_of(breakdown).rts_flag);
    std::string text =
        fmt::format("JOB {}\nDATE {}\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n",
                    hp_string(command_line(invocation)), hp_string(date_text(job.invocation.start_unix_seconds)));
    text += hp_sample(0, "");
    std::map<census::BandId, std::string> labels;
    for (const census::Census& census : job.timeline) {
        std::string bands;
        for (const auto& [band, bytes] : census.amounts) {
            if (job.catalogue.bands[band].breakdown != breakdown) continue;
            std::string& label = labels[band];
            if (label.empty()) label = hp_word(hp_label(job.catalogue, band, label_width));
            bands += fmt::format("{}\t{}\n", label, bytes);
        }
        text += hp_sample(census.time_nanoseconds, bands);
    }
    // As in GHC's files, the last sample is empty. It is already, unless the last census shares a moment with the end.
    if (!job.timeline.empty() && !job.timeline.back().amounts.empty())
        text += hp_sample(job.timeline.back().time_nanoseconds, "");
    return text;
}

std::string retainer_legend(const census::JobProfile& job) {
    std::set<census::BandId> mentioned;
    for (const census::Census& census : job.timeline)
        for (const census::Amount& amount : census.amounts) mentioned.insert(amount.band);

    std::string text = "Retainer sets created during profiling:\n";
    for (const census::BandId id : mentioned) {
        const census::Band& band = job.catalogue.bands[id];
        if (band.breakdown != Breakdown::Retainer || band.kind != census::BandKind::Plain) continue;
        std::vector<std::string> members;
        members.reserve(band.stacks.size());
        for (const census::StackId member : band.stacks) members.push_back(legend_member(job.catalogue, member));
        text += fmt::format("SET {} = {{{}}}\n", report_number(id), joined(members, ", "));
    }
    return text;
}

}  // namespace mc::report
