// The report of -pj. It is read event by event, so that a file which is cut short still gives what it holds.
#include <nlohmann/json.hpp>
#include <sstream>

#include "import/ghc_file.hpp"

namespace mc::import {
namespace {

using census::Problem;

// GHC leaves a quote in an argument unescaped, which is not JSON. Such a quote becomes an apostrophe, so that no other
// byte moves.
void mend_arguments(std::string& text) {
    constexpr std::string_view kStart = "\n\"arguments\": [\"";
    const std::size_t start = text.find(kStart);
    if (start == std::string::npos) return;
    const std::size_t end = text.find('\n', start + 1);
    if (end == std::string::npos) return text.resize(start);  // The file is cut short here.
    const std::string_view line = std::string_view(text).substr(0, end);
    const std::size_t first = start + kStart.size();
    const std::size_t last = line.rfind("\"],");
    if (last == std::string::npos || last < first || nlohmann::json::accept(line.substr(first - 2, last - first + 4)))
        return;
    for (std::size_t place = line.find('"', first); place < last; place = line.find('"', place + 1)) {
        if (line.substr(place).starts_with("\", \"")) {
            place += 3;
        } else {
            text[place] = '\'';
        }
    }
}

class JsonReader : public nlohmann::json_sax<nlohmann::json> {
public:
    JsonReader(const Lines& lines, ImportedRank& rank) : lines_(lines), rank_(rank) {}

    std::optional<Problem> read() {
        std::string text(lines_.from_here());
        text.erase(text.find_last_not_of("0123456789") + 1);  // A number at the very end may have lost digits.
        mend_arguments(text);
        size_ = text.size();
        stream_.str(std::move(text));
        nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json, /*strict=*/false);
        if (problem_) return problem_;
        if (is_cut_) {
            rank_.note_cut(here("the report is cut short; the costs of its missing stacks are left out"));
        } else if (nodes_.empty()) {
            return lines_.problem("this JSON has no \"profile\", so it is not a report of GHC's -pj");
        }
        return deliver();
    }

    bool start_object(std::size_t /*size*/) override {
        if (places_.empty()) return enter(Place::Report);
        if (is_in(Place::Centres)) {
            centres_.emplace_back();
            return enter(Place::Centre);
        }
        if (!is_in(Place::Children) && !(is_in(Place::Report) && key_ == "profile" && nodes_.empty()))
            return enter(Place::Other);
        if (path_.size() > kDeepestStack) return refuse("a stack has more than 10,000 frames");
        nodes_.push_back({path_.empty() ? 0 : path_.back(), offset(), std::nullopt, {}});
        path_.push_back(nodes_.size() - 1);
        return enter(Place::Node);
    }

    bool start_array(std::size_t /*size*/) override {
        if (is_in(Place::Report) && key_ == "cost_centres") return enter(Place::Centres);
        if (is_in(Place::Report) && key_ == "arguments") return enter(Place::Arguments);
        if (is_in(Place::Report) && key_ == "rts_arguments") return enter(Place::Flags);
        return enter(is_in(Place::Node) && key_ == "children" ? Place::Children : Place::Other);
    }

    bool end_object() override {
        if (is_in(Place::Node)) path_.pop_back();
        return end_array();
    }

    bool end_array() override {
        places_.pop_back();
        return true;
    }

    bool key(std::string& name) override {
        key_ = std::move(name);
        return true;
    }

    bool string(std::string& text) override {
        census::Invocation& invocation = rank_.invocation;
        if (is_in(Place::Report) && key_ == "program") invocation.program = text;
        if (is_in(Place::Report) && key_ == "end_time") rank_.set_start(text);
        if (is_in(Place::Arguments) && std::exchange(has_program_path_, true)) invocation.arguments.push_back(text);
        if (is_in(Place::Flags)) invocation.runtime_flags.push_back(text);
        if (is_in(Place::Centre) && key_ == "label") centres_.back().label = text;
        if (is_in(Place::Centre) && key_ == "module") centres_.back().module = text;
        if (is_in(Place::Centre) && key_ == "src_loc") centres_.back().span = text;
        return other_value();
    }

    bool number_unsigned(std::uint64_t number) override {
        std::uint64_t* const count = expected_count();
        if (count == nullptr || number > kLargestCount) return other_value();
        *count = number;
        return true;
    }

    bool null() override { return other_value(); }
    bool boolean(bool /*value*/) override { return other_value(); }
    bool number_integer(std::int64_t /*value*/) override { return other_value(); }
    bool number_float(double /*value*/, const std::string& /*text*/) override { return other_value(); }
    bool binary(binary_t& /*value*/) override { return other_value(); }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        is_cut_ = position > size_;
        return !is_cut_ && refuse("this is not valid JSON");
    }

private:
    enum class Place : std::uint8_t { Report, Arguments, Flags, Centres, Centre, Node, Children, Other };

    struct Centre {
        std::uint64_t id = 0;
        std::string label;
        std::string module;
        std::string span;
    };

    struct Node {
        std::size_t parent;
        std::size_t offset;
        std::optional<std::uint64_t> centre;
        Costs costs;
    };

    bool is_in(Place place) const { return !places_.empty() && places_.back() == place; }

    bool enter(Place place) {
        places_.push_back(place);
        return true;
    }

    // Where the next value goes, if it must be a count.
    std::uint64_t* expected_count() {
        if (is_in(Place::Report) && key_ == "tick_interval") return &tick_microseconds_;
        if (is_in(Place::Centre) && key_ == "id") return &centres_.back().id;
        if (!is_in(Place::Node)) return nullptr;
        Node& node = nodes_[path_.back()];
        if (key_ == "id") return &node.centre.emplace();
        if (key_ == "entries") return &node.costs.entries;
        if (key_ == "ticks") return &node.costs.ticks;
        return key_ == "alloc" ? &node.costs.allocated_bytes : nullptr;
    }

    bool other_value() { return expected_count() == nullptr || refuse("\"" + key_ + "\" must be a count"); }

    std::size_t offset() {
        return static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    }
    Problem at(std::size_t offset, const std::string& what) const {
        return lines_.problem_at(lines_.from_here().data() + offset - 1, what);
    }
    Problem here(const std::string& what) { return at(offset(), what); }

    bool refuse(const std::string& what) {
        problem_ = here(what);
        return false;
    }

    std::optional<Problem> deliver() {
        rank_.invocation.tick_nanoseconds = tick_microseconds_ * 1000;
        std::map<std::uint64_t, census::Frame> frames;
        for (const Centre& centre : centres_) frames[centre.id] = ghc_frame(centre.label, centre.module, centre.span);
        std::vector<census::StackId> stacks;
        for (const Node& node : nodes_) {
            const auto frame = node.centre ? frames.find(*node.centre) : frames.end();
            if (frame == frames.end()) {
                if (is_cut_) break;
                return at(node.offset, "this stack's \"id\" is not that of any cost centre");
            }
            stacks.push_back(stacks.empty() ? census::kRootStack : rank_.push(stacks[node.parent], frame->second));
            rank_.charge(stacks.back(), node.costs);
        }
        return std::nullopt;
    }

    const Lines& lines_;
    ImportedRank& rank_;
    std::istringstream stream_;
    std::size_t size_ = 0;
    std::optional<Problem> problem_;
    bool is_cut_ = false;

    std::vector<Place> places_;
    std::string key_;
    bool has_program_path_ = false;  // It is the first of the arguments.
    std::uint64_t tick_microseconds_ = 0;
    std::vector<Centre> centres_;
    std::vector<Node> nodes_;
    std::vector<std::size_t> path_;  // The nodes that are open.
};

}  // namespace

std::optional<Problem> read_json_prof(const Lines& lines, ImportedRank& rank) { return JsonReader(lines, rank).read(); }

}  // namespace mc::import
