#include "import/heap_bands.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "census/profile/ghc_run.hpp"
#include "import/event_fields.hpp"
#include "import/lines.hpp"

namespace mc::import {
namespace {

using census::Band;
using census::Breakdown;
using census::kUnmeasured;

// An eventlog has no room for more of a stack.
constexpr std::size_t kMostEncodedFrames = 255;

// Removes the `(257)` that starts the label of a stack or a retainer set.
std::optional<std::uint64_t> take_number(std::string_view& label) {
    const std::size_t end = label.find(')');
    if (!label.starts_with('(') || end == std::string_view::npos) return std::nullopt;
    const std::optional<std::uint64_t> number = count_in(label.substr(1, end - 1));
    if (number) label.remove_prefix(end + 1);
    return number;
}

// No name is empty, which lets an operator start with the separator, as `/` and `/=` do. Of the operators that
// have it further in, and so read as two names, `</>` is too common to get wrong.
std::vector<std::string_view> names_in(std::string_view label, char separator) {
    std::vector<std::string_view> names;
    while (!label.empty()) {
        names.push_back(label.substr(0, label.find(separator, label.starts_with("</>") ? 3 : 1)));
        label.remove_prefix(std::min(label.size(), names.back().size() + 1));
    }
    return names;
}

// A .hp file gives neither spans nor modules, but for the module of a CAF.
census::Frame frame_named(std::string_view name) {
    constexpr std::string_view kCaf = ".CAF";
    if (name.ends_with(kCaf)) return ghc_frame("CAF", name.substr(0, name.size() - kCaf.size()), "<entire-module>");
    if (name == "SYSTEM" || name == "PINNED") return ghc_frame(name, "SYSTEM", "<built-in>");
    return {.module = std::string(kUnmeasured),
            .label = std::string(name),
            .span = "<no location info>",
            .owner = census::FrameOwner::User};
}

std::optional<std::uint64_t> address_in(std::string_view label) {
    std::uint64_t address = 0;
    if (!label.starts_with("0x")) return std::nullopt;
    const auto [end, error] = std::from_chars(label.begin() + 2, label.end(), address, 16);
    return error == std::errc{} && end == label.end() ? std::optional(address) : std::nullopt;
}

// `Data.Map.Internal.Bin` for `containers-0.6.7:Data.Map.Internal.Bin`. A colon may also be part of a constructor.
std::string_view without_package(std::string_view name) {
    const std::size_t colon = name.find(':');
    const bool has_package = colon != std::string_view::npos && colon > 0 && name[colon - 1] != '.' &&
                             colon + 1 < name.size() && std::isupper(static_cast<unsigned char>(name[colon + 1])) != 0;
    return has_package ? name.substr(colon + 1) : name;
}

Band named_band(Breakdown breakdown, std::string_view name) {
    return {.breakdown = breakdown, .name = on_one_line(name)};
}

class HeapBands {
public:
    HeapBands(const HeapSamples& samples, const Eventlog& names, ImportedRank& rank)
        : samples_(samples), key_(key_of(samples)), names_(names), rank_(rank), bands_(samples.labels().size()) {
        if (key_ != HeapKey::InfoTable) return;
        std::set<std::uint64_t> addresses;
        for (const std::string& label : samples.labels()) addresses.insert(address_in(label).value_or(0));
        provenances_ = names.info_tables.find(addresses);
    }

    std::vector<census::Reading> readings_of(const HeapSamples::Sample& sample);

private:
    std::vector<Band> bands_of(std::string_view label);
    std::vector<Band> info_table_bands(std::string_view label);
    census::StackId stack_of(std::string_view label);
    Band retainer_set_of(std::string_view label);

    const HeapSamples& samples_;
    HeapKey key_;
    const Eventlog& names_;
    ImportedRank& rank_;
    std::map<std::uint64_t, Provenance> provenances_;
    std::vector<std::vector<Band>> bands_;  // By label, once it has been met. Every label has the same breakdowns.
};

std::vector<census::Reading> HeapBands::readings_of(const HeapSamples::Sample& sample) {
    std::vector<census::Reading> readings;
    std::uint64_t other_bytes = sample.total_bytes;
    for (const auto [label, bytes] : sample.parts) {
        if (bands_[label].empty()) bands_[label] = bands_of(samples_.labels()[label]);
        for (const Band& band : bands_[label]) readings.push_back({band, bytes});
        other_bytes -= bytes;
    }
    if (other_bytes > 0)
        for (const Band& band : bands_[sample.parts.front().label])
            readings.push_back({Band::other(band.breakdown), other_bytes});
    return readings;
}

std::vector<Band> HeapBands::bands_of(std::string_view label) {
    const auto with_no_stack = [&](Band band) {
        return std::vector<Band>{{.stacks = {unmeasured_stack(rank_)}}, std::move(band)};
    };
    switch (key_) {
    case HeapKey::Stack: return {{.stacks = {stack_of(on_one_line(label))}}};
    case HeapKey::EncodedStack: return {{.stacks = {decoded_stack(label, names_, rank_)}}};
    case HeapKey::InfoTable: return info_table_bands(label);
    case HeapKey::Module: {  // The bands of modules follow from those of stacks.
        census::Frame unmeasured = frame_named(kUnmeasured);
        unmeasured.module = on_one_line(label);
        return {{.stacks = {rank_.push(census::kRootStack, unmeasured)}}};
    }
    case HeapKey::Retainer: return with_no_stack(retainer_set_of(on_one_line(label)));
    case HeapKey::Description: return with_no_stack(named_band(Breakdown::Description, label));
    case HeapKey::Era: return with_no_stack(named_band(Breakdown::Description, "era " + std::string(label)));
    case HeapKey::Type: return with_no_stack(named_band(Breakdown::Type, label));
    case HeapKey::Biography: return with_no_stack(named_band(Breakdown::Biography, label));
    case HeapKey::ClosureType: return with_no_stack(named_band(Breakdown::ClosureType, without_package(label)));
    case HeapKey::Unknown:
    case HeapKey::Total: break;
    }
    return {{.stacks = {unmeasured_stack(rank_)}}};
}

// The runtime's closures have no provenance, nor have those of a library that was built without it.
std::vector<Band> HeapBands::info_table_bands(std::string_view label) {
    if (provenances_.empty()) return {{.stacks = {unmeasured_stack(rank_)}}, named_band(Breakdown::Description, label)};
    const std::string unknown(census::ghc::kNoProvenance);
    const auto found = provenances_.find(address_in(label).value_or(0));
    const Provenance from = found != provenances_.end()
                                ? found->second
                                : Provenance{{census::FrameKind::Runtime, unknown, unknown, ""}, unknown, unknown, ""};
    return {{.stacks = {rank_.push(census::kRootStack, from.maker)}},
            named_band(Breakdown::ClosureType, from.closure_type),
            named_band(Breakdown::Description, from.description),
            named_band(Breakdown::Type, from.type.empty() ? unknown : from.type)};
}

// `(257)simulate/main/Main.CAF`, or `(258)>>=/simulate/main/Mai...`, whose last piece stands for all that was cut off.
census::StackId HeapBands::stack_of(std::string_view label) {
    if (label == "MAIN") return census::kRootStack;
    const std::optional<std::uint64_t> number = take_number(label);
    if (const auto found = number ? rank_.numbered_stacks.find(*number) : rank_.numbered_stacks.end();
        found != rank_.numbered_stacks.end()) {
        const std::string& top = found->second.name;
        if (label.starts_with(top) || (label.ends_with("...") && top.starts_with(label.substr(0, label.size() - 3))))
            return found->second.stack;
    }
    const std::vector<std::string_view> names = names_in(label, '/');
    census::StackId stack = census::kRootStack;
    for (auto name = names.rbegin(); name != names.rend(); ++name) stack = rank_.push(stack, frame_named(*name));
    return stack;
}

// `CAF,SYSTEM,main`: a set is known by its members' labels alone.
Band HeapBands::retainer_set_of(std::string_view label) {
    if (label == "MANY") return {Breakdown::Retainer, census::BandKind::Many};
    if (label == kUnmeasured) return {Breakdown::Retainer, census::BandKind::Unmeasured};
    Band set{Breakdown::Retainer};
    for (const std::string_view name : names_in(label, ','))
        set.stacks.push_back(name == "MAIN" ? census::kRootStack : rank_.push(census::kRootStack, frame_named(name)));
    std::sort(set.stacks.begin(), set.stacks.end());
    set.stacks.erase(std::unique(set.stacks.begin(), set.stacks.end()), set.stacks.end());
    return set;
}

}  // namespace

std::string_view lasting_label(HeapKey key, std::string_view label) {
    if (key == HeapKey::Retainer) take_number(label);
    return label;
}

HeapKey key_of(const HeapSamples& samples) {
    if (samples.key != HeapKey::Unknown) return samples.key;
    const auto any_label = [&](auto&& holds) { return std::ranges::any_of(samples.labels(), holds); };
    if (any_label([](std::string_view label) { return address_in(label).has_value(); })) return HeapKey::InfoTable;
    if (any_label([](std::string_view label) { return take_number(label).has_value(); })) return HeapKey::Stack;
    return HeapKey::ClosureType;
}

census::StackId decoded_stack(std::string_view numbers, const Eventlog& log, ImportedRank& rank) {
    const std::size_t depth = numbers.size() / sizeof(std::uint32_t);
    census::StackId stack = census::kRootStack;
    if (depth >= kMostEncodedFrames)
        stack = rank.push(stack, {census::FrameKind::Runtime, "", "(outer frames omitted)", ""});
    for (std::size_t frame = depth; frame-- > 0;) {
        const auto id = EventFields(numbers.substr(frame * sizeof(std::uint32_t))).number<std::uint32_t>();
        const auto found = log.cost_centres.find(id);
        stack = rank.push(
            stack, found != log.cost_centres.end() ? found->second : frame_named("cost centre " + std::to_string(id)));
    }
    return stack;
}

census::StackId unmeasured_stack(ImportedRank& rank) { return rank.push(census::kRootStack, frame_named(kUnmeasured)); }

void add_censuses(const HeapSamples& samples, std::uint64_t start_nanoseconds, const Eventlog& names,
                  ImportedRank& rank) {
    HeapBands bands(samples, names, rank);
    for (const HeapSamples::Sample* const sample : samples.kept())
        rank.add_census(start_nanoseconds + sample->time_nanoseconds, bands.readings_of(*sample));
}

}  // namespace mc::import
