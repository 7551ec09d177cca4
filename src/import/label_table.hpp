// Numbers the distinct labels of a file's samples.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace mc::import {

using LabelId = std::uint32_t;

inline constexpr std::size_t kMostLabels = 1'000'000;
inline constexpr std::string_view kTooManyLabels = "there are more than 1,000,000 distinct bands or stacks";

class LabelTable {
public:
    LabelTable() = default;
    LabelTable(LabelTable&&) = default;  // No copy: the keys point into the labels.
    LabelTable& operator=(LabelTable&&) = default;

    // In order from 0. Nothing for a new label once the table is full.
    std::optional<LabelId> id_of(std::string_view label) {
        if (const auto found = ids_.find(label); found != ids_.end()) return found->second;
        if (labels_.size() == kMostLabels) return std::nullopt;
        const auto id = static_cast<LabelId>(labels_.size());
        ids_.emplace(labels_.emplace_back(label), id);
        return id;
    }

    const std::deque<std::string>& all() const { return labels_; }

private:
    std::deque<std::string> labels_;
    std::unordered_map<std::string_view, LabelId> ids_;
};

}  // namespace mc::import
