// The report of -p, -P and -Pa: a heading, a flat table of the largest cost centres, and the tree of stacks.
#include <algorithm>
#include <array>
#include <cmath>

#include "import/ghc_file.hpp"

namespace mc::import {
namespace {

using census::Problem;

constexpr std::uint64_t kLongestTickMicroseconds = 1'000'000'000;

// Half the last digit of a percentage.
constexpr double kShareRounding = 0.05;

struct Cost {
    double share = 0;  // Percentages of the total.
    double inherited_share = 0;
    std::uint64_t amount = 0;
};

struct ProfRow {
    census::Frame frame;
    std::size_t indentation = 0;
    std::size_t parent = 0;  // An earlier row; the first is its own.
    std::optional<std::uint64_t> number;
    std::uint64_t entries = 0;
    Cost ticks;
    Cost bytes;
};

// Takes numbers from the end of a row, since a path before them may have blanks.
class NumberColumns {
public:
    explicit NumberColumns(std::string_view row) : rest_(row) {}

    std::uint64_t count() { return checked(count_in(word_ = take_last_word(rest_))); }
    double share() { return checked(decimal_in(word_ = take_last_word(rest_), 100)); }

    // Before GHC 8.0 the number of a stack has six columns and no blank before them, so it may touch the longest name
    // of a module, which may itself end in digits. It is taken to be as wide as `largest` or the next number is.
    std::uint64_t stack_number(std::uint64_t largest) {
        constexpr std::size_t kColumns = 6;
        const std::size_t name_size = rest_.find_last_not_of("0123456789") + 1;
        const std::size_t digits = rest_.size() - name_size;
        if (digits < kColumns || name_size == 0 || trimmed(rest_.substr(name_size - 1, 1)).empty()) return count();
        const std::size_t width = std::clamp(std::to_string(largest + 1).size(), kColumns, digits);
        word_ = rest_.substr(rest_.size() - width);
        rest_.remove_suffix(width);
        return checked(count_in(word_));
    }

    std::string_view rest() const { return rest_; }
    const char* first_fault() const { return first_fault_; }

private:
    template <class Number>
    Number checked(std::optional<Number> number) {
        if (!number && first_fault_ == nullptr) first_fault_ = word_.data();
        return number.value_or(0);
    }

    std::string_view rest_;
    std::string_view word_;
    const char* first_fault_ = nullptr;
};

// Note [Amounts from shares]
// -p gives only percentages, to one decimal. Rounding each row's would lose all that lies in rows of 0.0%, so the total
// is handed down the tree: a stack passes its children what they inherit, and keeps the rest. The total stays exact.
// What a file that is cut short does not account for is left out.
void share_out(std::vector<ProfRow>& rows, Cost ProfRow::*cost, std::uint64_t total, bool is_whole) {
    std::vector<double> claims(rows.size(), 0);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        claims[row] += (rows[row].*cost).share;
        if (row > 0) claims[rows[row].parent] += (rows[row].*cost).inherited_share;
    }
    const double per_percent = static_cast<double>(total) / 100;
    const auto part_of = [&](std::uint64_t available, double amount) {
        return std::min(available, static_cast<std::uint64_t>(std::llround(amount)));
    };
    std::vector<double> rates(rows.size(), 0);  // What a percent comes to among each row's children.
    for (std::size_t row = 0; row < rows.size(); ++row) {
        Cost& own = rows[row].*cost;
        if (row == 0) {
            own.amount = total;
        } else {
            std::uint64_t& above = (rows[rows[row].parent].*cost).amount;
            own.amount = part_of(above, own.inherited_share * rates[rows[row].parent]);
            above -= own.amount;
        }
        rates[row] = claims[row] == 0 ? 0 : std::min(per_percent, static_cast<double>(own.amount) / claims[row]);
    }
    if (is_whole) return;
    for (ProfRow& row : rows) (row.*cost).amount = part_of((row.*cost).amount, (row.*cost).share * per_percent);
}

// Whether some row inherits more than the rows below it explain.
bool lacks_shares(const std::vector<ProfRow>& rows, Cost ProfRow::*cost) {
    std::vector<double> unexplained(rows.size(), 0);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Cost& own = rows[row].*cost;
        unexplained[row] += own.inherited_share - own.share - 3 * kShareRounding;
        if (row > 0) unexplained[rows[row].parent] -= own.inherited_share + kShareRounding;
    }
    return std::any_of(unexplained.begin(), unexplained.end(), [](double share) { return share > 0; });
}

class ProfReader {
public:
    ProfReader(Lines& lines, ImportedRank& rank) : lines_(lines), rank_(rank) {}

    std::optional<Problem> read() {
        rank_.set_start(lines_.line());
        if (lines_.advance()) rank_.set_command(lines_.line());
        while (lines_.advance() && !lines_.line().starts_with("Retainer sets")) {
            std::optional<Problem> problem = read_line();
            if (problem && !lines_.is_unfinished()) return problem;
            is_cut_ = problem.has_value();
        }
        if (has_counts_ && part_ == Part::Tree && counted_bytes() != total_bytes_) {
            if (counted_bytes() > total_bytes_) return lines_.problem("the rows add up to more than the total alloc");
            // The last number may have lost digits.
            if (lines_.is_unfinished() && !is_cut_ && !tree_.empty()) tree_.pop_back();
            is_cut_ = true;
        }
        is_cut_ =
            is_cut_ || tree_.empty() || lacks_shares(tree_, &ProfRow::ticks) || lacks_shares(tree_, &ProfRow::bytes);
        if (is_cut_)
            rank_.note_cut(lines_.problem("the report is cut short; the costs of its missing rows are left out"));
        if (!tree_.empty() || flat_.size() > 1) deliver(tree_.empty() ? flat_ : tree_);
        return std::nullopt;
    }

private:
    enum class Part : std::uint8_t { Command, Totals, Heading, Flat, Tree };

    std::optional<Problem> read_line() {
        const std::string_view line = trimmed(lines_.line());
        const bool is_heading = line.starts_with("COST CENTRE");
        switch (part_) {
        case Part::Command:  // An argument may have several lines.
            if (is_heading) return lines_.problem("expected 'total time' before the table");
            return line.starts_with("total time") ? read_total_time(line) : std::nullopt;
        case Part::Totals: return read_total_bytes(line);
        case Part::Heading:
            if (!is_heading) return lines_.problem("expected a table that starts with 'COST CENTRE'");
            break;
        case Part::Flat:
            if (line.starts_with("individual") && line.ends_with("inherited")) return std::nullopt;
            if (!is_heading) return read_row(flat_);
            break;
        case Part::Tree: return read_row(tree_);
        }
        part_ = line.find("entries") == std::string_view::npos ? Part::Flat : Part::Tree;
        has_counts_ = line.ends_with("bytes");
        return std::nullopt;
    }

    // total time  =  0.19 secs   (193 ticks @ 1000 us, 1 processor)
    // Before GHC 7.4, the length of a tick is in milliseconds, as in `@ 20 ms)`.
    std::optional<Problem> read_total_time(std::string_view line) {
        line.remove_prefix(line.find('(') + 1);
        const std::optional<std::uint64_t> ticks = count_in(take_first_word(line));
        const bool has_phrase = take_first_word(line) == "ticks" && take_first_word(line) == "@";
        const std::optional<std::uint64_t> length = count_in(take_first_word(line));
        const std::uint64_t unit_microseconds = line.starts_with("ms") ? 1000 : 1;
        if (!ticks || !has_phrase || !length || *length > kLongestTickMicroseconds / unit_microseconds ||
            !(line.starts_with("us") || line.starts_with("ms")))
            return lines_.problem("expected the total time, with '(N ticks @ N us'");
        total_ticks_ = *ticks;
        rank_.invocation.tick_nanoseconds = *length * unit_microseconds * 1000;
        part_ = Part::Totals;
        return std::nullopt;
    }

    // total alloc = 385,003,952 bytes  (excludes profiling overheads)
    std::optional<Problem> read_total_bytes(std::string_view line) {
        const bool has_phrase = line.starts_with("total alloc");
        line.remove_prefix(line.find('=') + 1);
        std::string digits(take_first_word(line));
        std::erase(digits, ',');
        const std::optional<std::uint64_t> bytes = count_in(digits);
        if (!has_phrase || !bytes || !line.starts_with("bytes"))
            return lines_.problem("expected 'total alloc = N bytes'");
        total_bytes_ = *bytes;
        part_ = Part::Heading;
        return std::nullopt;
    }

    std::optional<Problem> read_row(std::vector<ProfRow>& rows) {
        ProfRow row;
        NumberColumns columns(lines_.line());
        if (has_counts_) {
            row.bytes.amount = columns.count();
            row.ticks.amount = columns.count();
        }
        row.bytes.share = row.bytes.inherited_share = columns.share();
        row.ticks.share = row.ticks.inherited_share = columns.share();
        if (part_ == Part::Tree) {
            row.bytes.share = columns.share();
            row.ticks.share = columns.share();
            row.entries = columns.count();
            row.number = columns.stack_number(largest_number_);
            largest_number_ = std::max(largest_number_, *row.number);
        }
        if (columns.first_fault() != nullptr)
            return lines_.problem_at(columns.first_fault(),
                                     "expected a count, or a percentage up to 100, as the table's heading says");
        if (lines_.is_unfinished() && !has_counts_ && !lines_.line().substr(lines_.line().size() - 2).starts_with('.'))
            return lines_.problem("the row is cut short");

        std::string_view names = columns.rest();
        const std::string_view label = take_first_word(names);
        const std::string_view module = take_first_word(names);
        if (module.empty()) return lines_.problem("expected a cost centre and its module before the numbers");
        row.frame = ghc_frame(label, module, names);
        row.indentation = label.data() - lines_.line().data();
        if (part_ == Part::Tree)
            if (std::optional<Problem> problem = find_parent(row)) return problem;
        rows.push_back(std::move(row));
        return std::nullopt;
    }

    // Indentation may rise by more than one: GHC hides the runtime's rows, but not their children.
    std::optional<Problem> find_parent(ProfRow& row) {
        while (!path_.empty() && tree_[path_.back()].indentation >= row.indentation) path_.pop_back();
        if (path_.empty() && (!tree_.empty() || row.frame.label != "MAIN"))
            return lines_.problem("the tree must start with MAIN, and every other row be indented below it");
        if (path_.size() > kDeepestStack) return lines_.problem("a stack has more than 10,000 frames");
        if (!path_.empty()) row.parent = path_.back();
        path_.push_back(tree_.size());
        return std::nullopt;
    }

    __uint128_t counted_bytes() const {
        __uint128_t bytes = 0;
        for (const ProfRow& row : tree_) bytes += row.bytes.amount;
        return bytes;
    }

    void deliver(std::vector<ProfRow>& rows) {
        if (!has_counts_) {
            share_out(rows, &ProfRow::ticks, total_ticks_, !is_cut_);
            share_out(rows, &ProfRow::bytes, total_bytes_, !is_cut_);
        }
        std::vector<census::StackId> stacks;
        for (const ProfRow& row : rows) {
            const bool is_root = stacks.empty() || (row.frame.label == "MAIN" && row.frame.module == "MAIN");
            stacks.push_back(is_root ? census::kRootStack : rank_.push(stacks[row.parent], row.frame));
            rank_.charge(stacks.back(), {row.entries, row.ticks.amount, row.bytes.amount});
            if (row.number) rank_.numbered_stacks[*row.number] = {stacks.back(), frame_name(row.frame)};
        }
    }

    Lines& lines_;
    ImportedRank& rank_;
    Part part_ = Part::Command;
    bool has_counts_ = false;
    bool is_cut_ = false;
    std::uint64_t largest_number_ = 0;
    std::uint64_t total_ticks_ = 0;
    std::uint64_t total_bytes_ = 0;
    std::vector<ProfRow> flat_{1};  // Below a root. They stand in for the tree of a file that ends before it.
    std::vector<ProfRow> tree_;
    std::vector<std::size_t> path_;  // From the root to the latest row of the tree.
};

}  // namespace

std::optional<Problem> read_prof(Lines& lines, ImportedRank& rank) { return ProfReader(lines, rank).read(); }

}  // namespace mc::import
