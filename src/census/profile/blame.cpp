#include "census/profile/blame.hpp"

#include <algorithm>

namespace mc::census {
namespace {

bool is_of_memory(std::string_view metric) {
    return metric == kLive || metric == kResident || metric == kAllocated || metric == kAllocations ||
           metric == kRefused;
}

// `caller` is the innermost frame of the user's above it, if there is one.
bool counts_as_users(const Frame& frame, const Frame* caller) {
    if (frame.owner != FrameOwner::Uncertain) return frame.owner == FrameOwner::User;
    return caller == nullptr || caller->module == frame.module || (caller->label == "main" && caller->span.empty());
}

// Of the frames below the blamed one, the first that says most is named.
enum class Interest { None, Function, Library, MpiCall };

Interest interest_of(const Frame& frame, const Frame& blamed) {
    if (frame.kind != FrameKind::Code || frame.owner == FrameOwner::None) return Interest::None;
    if (frame.owner == FrameOwner::Mpi) return Interest::MpiCall;
    return frame.owner != FrameOwner::User && frame.module != blamed.module ? Interest::Library : Interest::Function;
}

// A function that only looks like a wrapper may have work done for it, and that keeps its own lines.
bool hides_callees(const Frame& wrapper) {
    return wrapper.owner == FrameOwner::Library || wrapper.label.find("alloc") != std::string::npos ||
           wrapper.label.find("Alloc") != std::string::npos;
}

std::string without_template_arguments(std::string_view label) {
    std::string bare;
    int depth = 0;
    for (const char character : label) {
        if (character == '<') ++depth;
        if (depth == 0) bare += character;
        if (character == '>' && depth > 0) --depth;
    }
    return bare;
}

}  // namespace

std::vector<Blame> blame_stacks(const Catalogue& catalogue, std::string_view metric,
                                std::span<const std::string> skipped) {
    const auto& [frames, stacks, bands] = catalogue;
    const bool has_wrappers = is_of_memory(metric);
    std::vector<bool> is_wrapper;
    std::vector<bool> is_opaque;
    for (const Frame& frame : frames) {
        const bool is_skipped = has_wrappers && std::ranges::any_of(skipped, [&](const std::string& name) {
                                    return is_called(frame, name);
                                });
        const bool is_found = frame.is_wrapper && (has_wrappers || frame.owner == FrameOwner::Library);
        is_wrapper.push_back(is_skipped || is_found);
        is_opaque.push_back(is_skipped || (is_found && hides_callees(frame)));
    }

    std::vector<Blame> blames(stacks.size());
    std::vector<bool> is_in_wrapper(stacks.size(), false);
    for (StackId stack = 1; stack < stacks.size(); ++stack) {
        const auto [parent, id] = stacks[stack];
        const Frame& top = frames[id];
        Blame& blame = blames[stack] = blames[parent];
        const Frame& caller = frames[blame.frame];
        is_in_wrapper[stack] = blame.is_users && (is_in_wrapper[parent] || is_opaque[id]);
        const bool is_passed_over = is_in_wrapper[stack] || (blame.is_users && is_wrapper[id]);
        if (!is_passed_over && counts_as_users(top, blame.is_users ? &caller : nullptr)) {
            blame = {id, kRootFrame, true};
        } else if (blame.is_users) {
            if (interest_of(top, caller) > interest_of(frames[blame.via], caller)) blame.via = id;
        } else if (top.kind == FrameKind::Data) {
            blame = {id, stacks[parent].frame};
        } else {
            blame = {id, interest_of(top, top) == Interest::None ? kRootFrame : id};
        }
    }
    return blames;
}

std::string via_name(const Catalogue& catalogue, const Blame& blame) {
    if (blame.via == kRootFrame) return "";
    const Frame& via = catalogue.frames[blame.via];
    if (via.label.starts_with("import ")) return via.label;
    if (blame.via != blame.frame && interest_of(via, catalogue.frames[blame.frame]) != Interest::Library)
        return via.label;
    const std::size_t version = via.module.find(".so.");
    return version == std::string::npos ? via.module : via.module.substr(0, version + 3);
}

bool is_called(const Frame& frame, std::string_view name) {
    if (frame.kind != FrameKind::Code || name.empty()) return false;
    const auto ends_in_name = [&](std::string_view label) {
        if (!label.ends_with(name)) return false;
        label.remove_suffix(name.size());
        return label.empty() || label.ends_with("::");
    };
    // Without debug information, a Fortran procedure has the underscore of its symbol.
    const std::string_view label = frame.label;
    return ends_in_name(label) || ends_in_name(without_template_arguments(label)) ||
           (label.ends_with('_') && label.substr(0, label.size() - 1) == name);
}

}  // namespace mc::census
