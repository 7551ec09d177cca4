#include "import/hp_bands.hpp"

#include <algorithm>

#include "import/lines.hpp"

namespace mc::import {
namespace {

using census::Band;
using census::Breakdown;
using census::kUnmeasured;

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

}  // namespace

void HpBands::add(std::vector<census::Reading>& readings, std::string_view label, std::uint64_t bytes) {
    auto found = known_.find(label);
    if (found == known_.end()) found = known_.emplace(label, bands_of(label)).first;
    for (const Band& band : found->second) readings.push_back({band, bytes});
}

std::vector<Band> HpBands::bands_of(std::string_view label) {
    if (breakdown_ == Breakdown::Stack) return {{.stacks = {stack_of(label)}}};
    census::Frame unmeasured = frame_named(kUnmeasured);
    if (breakdown_ == Breakdown::Module) unmeasured.module = label;
    const Band birth{.stacks = {rank_.push(census::kRootStack, unmeasured)}};
    if (breakdown_ == Breakdown::Module) return {birth};  // The bands of modules follow from those of stacks.
    if (breakdown_ == Breakdown::Retainer) return {birth, retainer_set_of(label)};
    return {birth, {.breakdown = breakdown_, .name = std::string(label)}};
}

// `(257)simulate/main/Main.CAF`, or `(258)>>=/simulate/main/Mai...`, whose last piece stands for all that was cut off.
census::StackId HpBands::stack_of(std::string_view label) {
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

// `(90)CAF,SYSTEM,main`. GHC's numbers change from census to census, so a set is known by its members' labels alone.
Band HpBands::retainer_set_of(std::string_view label) {
    if (label == "MANY") return {Breakdown::Retainer, census::BandKind::Many};
    if (label == kUnmeasured) return {Breakdown::Retainer, census::BandKind::Unmeasured};
    take_number(label);
    Band set{Breakdown::Retainer};
    for (const std::string_view name : names_in(label, ','))
        set.stacks.push_back(name == "MAIN" ? census::kRootStack : rank_.push(census::kRootStack, frame_named(name)));
    std::sort(set.stacks.begin(), set.stacks.end());
    set.stacks.erase(std::unique(set.stacks.begin(), set.stacks.end()), set.stacks.end());
    return set;
}

}  // namespace mc::import
