#include "import/info_tables.hpp"

#include <array>

#include "census/profile/ghc_run.hpp"
#include "census/profile/sources.hpp"
#include "census/store/compression.hpp"
#include "import/event_fields.hpp"
#include "import/imported_rank.hpp"
#include "import/lines.hpp"

namespace mc::import {
namespace {

constexpr std::size_t kUncompressedBytes = 1 << 20;
constexpr std::size_t kLongestProvenanceText = 1000;

// GHC's numbers for the closures that compiled code makes, other than constructors.
constexpr std::uint64_t kFirstClosureType = 8;
constexpr auto kClosureTypes = std::to_array<std::string_view>(
    {"FUN", "FUN_1_0", "FUN_0_1", "FUN_2_0", "FUN_1_1", "FUN_0_2", "FUN_STATIC", "THUNK", "THUNK_1_0", "THUNK_0_1",
     "THUNK_2_0", "THUNK_1_1", "THUNK_0_2", "THUNK_STATIC", "THUNK_SELECTOR"});

struct InfoTableEntry {
    explicit InfoTableEntry(EventFields& fields)
        : address(fields.number<std::uint64_t>()),
          table_name(fields.string()),
          closure_type(fields.string()),
          type(fields.string()),
          label(fields.string()),
          module(fields.string()),
          span(fields.string()) {}

    std::uint64_t address;
    std::string_view table_name;
    std::string_view closure_type;
    std::string_view type;
    std::string_view label;
    std::string_view module;
    std::string_view span;
};

std::string provenance_text(std::string_view text) { return on_one_line(text.substr(0, kLongestProvenanceText)); }

// `Bin` for `Bin_Main_2_con_info`, as -fdistinct-constructor-tables names one, and `go1` for `go1_info`.
std::string closure_name(const InfoTableEntry& entry) {
    std::string_view name = entry.table_name;
    if (name.ends_with("_con_info")) {
        name.remove_suffix(std::string_view("_con_info").size());
        name = name.substr(0, name.rfind("_" + std::string(entry.module) + "_"));
    } else if (name.ends_with("_info")) {
        name.remove_suffix(std::string_view("_info").size());
    }
    const std::string text = provenance_text(name);
    return text.empty() ? "closure" : text;
}

Provenance provenance_of(const InfoTableEntry& entry) {
    const std::string name = closure_name(entry);
    const std::string module = provenance_text(entry.module);
    const std::string label = provenance_text(entry.label);
    const std::string line = census::line_text(provenance_text(entry.span));
    const census::Frame maker =
        ghc_frame(label.empty() ? module + "." + name : label, module, line.empty() ? "<no location info>" : line);

    const std::uint64_t index = count_in(entry.closure_type).value_or(0) - kFirstClosureType;
    const bool is_code = index < kClosureTypes.size();
    std::string_view kind = name;
    if (is_code) kind = kClosureTypes[index].starts_with("FUN") ? "function" : census::ghc::kThunk;
    return {maker, is_code ? std::string(kClosureTypes[index]) : name, census::ghc::closure_description(kind, maker),
            provenance_text(entry.type)};
}

}  // namespace

void InfoTables::add(std::string_view entry) {
    recent_ += entry;
    if (recent_.size() < kUncompressedBytes) return;
    compressed_.push_back(census::compress_frame(recent_));
    compressed_.back().shrink_to_fit();
    recent_.clear();
}

std::map<std::uint64_t, Provenance> InfoTables::find(const std::set<std::uint64_t>& addresses) const {
    std::map<std::uint64_t, Provenance> found;
    const auto search = [&](std::string_view entries) {
        for (EventFields fields(entries); !fields.rest().empty();)
            if (const InfoTableEntry entry(fields); addresses.contains(entry.address))
                found.insert_or_assign(entry.address, provenance_of(entry));
    };
    for (std::string_view frame : compressed_) search(*census::take_frame(frame));
    search(recent_);
    return found;
}

}  // namespace mc::import
