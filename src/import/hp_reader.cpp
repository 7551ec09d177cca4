// A heap profile: four lines of heading, then samples between BEGIN_SAMPLE and END_SAMPLE.
#include <algorithm>
#include <array>
#include <cmath>

#include "census/profile/breakdown_names.hpp"
#include "import/ghc_file.hpp"
#include "import/heap_bands.hpp"

namespace mc::import {
namespace {

using census::Problem;

constexpr double kLongestRunSeconds = 1e9;

// Without its quotes, and with each doubled quote single.
std::string unquoted(std::string_view text) {
    std::string plain;
    for (std::size_t place = 0; place < text.size(); ++place) {
        if (text[place] == '"' && (place == 0 || ++place == text.size())) continue;
        plain += text[place];
    }
    return plain;
}

std::optional<HeapKey> key_of_flag(const std::string& flag) {
    using census::Breakdown;
    if (flag == "-hi") return HeapKey::InfoTable;
    if (flag == "-he") return HeapKey::Era;
    constexpr std::array<std::pair<Breakdown, HeapKey>, 7> kKeys{{{Breakdown::Stack, HeapKey::Stack},
                                                                  {Breakdown::Module, HeapKey::Module},
                                                                  {Breakdown::Description, HeapKey::Description},
                                                                  {Breakdown::Type, HeapKey::Type},
                                                                  {Breakdown::Retainer, HeapKey::Retainer},
                                                                  {Breakdown::Biography, HeapKey::Biography},
                                                                  {Breakdown::ClosureType, HeapKey::ClosureType}}};
    for (const auto& [breakdown, key] : kKeys)
        if (census::breakdown_in({flag}) == breakdown) return key;
    return std::nullopt;
}

class HpReader {
public:
    HpReader(Lines& lines, ImportedRank& rank) : lines_(lines), rank_(rank), samples_(rank.heap_profile) {}

    std::optional<Problem> read() {
        do {
            std::optional<Problem> problem = has_heading_ ? read_samples_line() : read_heading_line();
            if (problem && !lines_.is_unfinished()) return problem;
        } while (lines_.advance());

        // GHC ends the file, as it starts it, with an empty sample.
        if (is_in_sample_ || sample_count_ < 2 || !is_last_sample_empty_) {
            rank_.note_cut(lines_.problem("the heap profile is cut short; its whole samples are kept"));
        } else if (samples_.count() == 0) {
            rank_.warnings.push_back(
                lines_.problem("every sample is empty; a short run needs a short interval, such as +RTS -i0.01"));
        }
        return std::nullopt;
    }

private:
    std::optional<Problem> read_heading_line() {
        std::string_view rest = lines_.line();
        const std::string_view keyword = take_first_word(rest);
        if (keyword == "DATE") {
            rank_.set_start(unquoted(rest));
            has_date_ = true;
        } else if (!has_date_ && keyword != "BEGIN_SAMPLE") {  // An argument may have several lines.
            job_.append(job_.empty() ? rest : lines_.line()).append(" ");
        } else if (keyword == "SAMPLE_UNIT") {
            if (rest != "\"seconds\"") return lines_.problem("the unit of time must be \"seconds\"");
        } else if (keyword == "VALUE_UNIT") {
            if (rest != "\"bytes\"") return lines_.problem("the unit of size must be \"bytes\"");
            start_samples();
        } else {
            return lines_.problem("expected DATE, SAMPLE_UNIT and VALUE_UNIT after JOB");
        }
        return std::nullopt;
    }

    void start_samples() {
        rank_.set_command(unquoted(trimmed(job_)));
        for (const std::string& flag : rank_.invocation.runtime_flags) {
            samples_.key = key_of_flag(flag).value_or(samples_.key);
            is_written_at_end_ = is_written_at_end_ || flag.starts_with("-hb") || flag.starts_with("-hB");
        }
        has_heading_ = true;
    }

    std::optional<Problem> read_samples_line() {
        std::string_view label = lines_.line();
        const std::string_view number = take_last_word(label);
        if (label == (is_in_sample_ ? "END_SAMPLE" : "BEGIN_SAMPLE")) return read_boundary(number);
        if (!is_in_sample_)
            return label == "MARK" ? std::nullopt : std::optional(lines_.problem("expected BEGIN_SAMPLE and a time"));
        if (label == "BEGIN_SAMPLE") return lines_.problem("the sample before this one has no END_SAMPLE");

        const std::optional<std::uint64_t> bytes = count_in(number);
        if (label.empty() || !bytes)
            return lines_.problem_at(number.data(), "expected a band and its size in bytes, or END_SAMPLE");
        if (label.size() > kLongestLabel) return lines_.problem(std::string(kLabelTooLong));
        is_sample_empty_ = false;
        const std::optional<std::string_view> limit = samples_.add(lasting_label(samples_.key, label), *bytes);
        return limit ? std::optional(lines_.problem(std::string(*limit))) : std::nullopt;
    }

    std::optional<Problem> read_boundary(std::string_view number) {
        const std::optional<double> seconds = decimal_in(number, kLongestRunSeconds);
        if (!seconds) return lines_.problem_at(number.data(), "expected a time in seconds, such as 0.25");
        const auto time = static_cast<std::uint64_t>(std::llround(*seconds * 1e9));
        if (is_in_sample_ ? time != time_nanoseconds_ : time < time_nanoseconds_)
            return lines_.problem_at(
                number.data(), is_in_sample_ ? "the sample ends at another time than it began" : "time goes backwards");
        time_nanoseconds_ = time;
        is_in_sample_ = !is_in_sample_;
        if (is_in_sample_) return std::nullopt;
        ++sample_count_;
        is_last_sample_empty_ = std::exchange(is_sample_empty_, true);
        const bool has_other_clock = rank_.time_of_heap_offset && !is_written_at_end_;
        samples_.end_sample(has_other_clock ? rank_.time_of_heap_offset(lines_.offset()) : time);
        if (!has_other_clock) rank_.note_time(time);
        return std::nullopt;
    }

    Lines& lines_;
    ImportedRank& rank_;
    HeapSamples& samples_;
    std::string job_;
    bool has_date_ = false;
    bool has_heading_ = false;
    bool is_written_at_end_ = false;  // As a biography is.

    bool is_in_sample_ = false;
    std::uint64_t time_nanoseconds_ = 0;
    bool is_sample_empty_ = true;
    std::size_t sample_count_ = 0;
    bool is_last_sample_empty_ = false;
};

}  // namespace

std::optional<Problem> read_hp(Lines& lines, ImportedRank& rank) { return HpReader(lines, rank).read(); }

}  // namespace mc::import
