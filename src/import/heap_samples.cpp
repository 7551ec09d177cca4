#include "import/heap_samples.hpp"

#include <algorithm>
#include <utility>

#include "census/profile/limits.hpp"
#include "import/lines.hpp"

namespace mc::import {
namespace {

// Several labels may come to one band, so this is well above what a timeline shows.
constexpr std::size_t kPartsPerSample = 1024;

}  // namespace

std::optional<std::string_view> HeapSamples::add(std::string_view label, std::uint64_t bytes) {
    if (bytes > kLargestCount - open_total_bytes_) return "a sample has more bytes than any heap can";
    if (bytes == 0) return std::nullopt;
    const std::optional<LabelId> id = labels_.id_of(label);
    if (!id) return kTooManyLabels;
    if (*id == open_bytes_.size()) open_bytes_.push_back(0);
    if (open_bytes_[*id] == 0) open_labels_.push_back(*id);
    open_bytes_[*id] += bytes;
    open_total_bytes_ += bytes;
    return std::nullopt;
}

void HeapSamples::end_sample(std::uint64_t time_nanoseconds) {
    if (open_labels_.empty()) return;
    Sample sample{time_nanoseconds, std::exchange(open_total_bytes_, 0), {}};
    sample.parts.reserve(open_labels_.size());
    for (const LabelId label : open_labels_) sample.parts.push_back({label, std::exchange(open_bytes_[label], 0)});
    open_labels_.clear();
    if (count_++ == 0) first_total_bytes_ = sample.total_bytes;
    if (sample.total_bytes > peak_.total_bytes) peak_ = sample;

    if (sample.parts.size() > kPartsPerSample) {
        const auto end = sample.parts.begin() + kPartsPerSample;
        std::ranges::nth_element(sample.parts, end, std::greater<>(), &Part::bytes);
        sample.parts = std::vector(sample.parts.begin(), end);
    }
    keep_if_largest_in_slot(std::move(sample));
    while (by_slot_.size() > census::Limits().moments) {
        ++slot_bits_;
        for (auto& [slot, earlier] : std::exchange(by_slot_, {})) keep_if_largest_in_slot(std::move(earlier));
    }
}

// A tie goes to the earlier sample, as it does for the peak.
void HeapSamples::keep_if_largest_in_slot(Sample sample) {
    Sample& kept = by_slot_[sample.time_nanoseconds >> slot_bits_];
    if (sample.total_bytes > kept.total_bytes) kept = std::move(sample);
}

std::vector<const HeapSamples::Sample*> HeapSamples::kept() const {
    std::vector<const Sample*> samples;
    samples.reserve(by_slot_.size());
    for (const auto& [slot, sample] : by_slot_)
        samples.push_back(slot == peak_.time_nanoseconds >> slot_bits_ ? &peak_ : &sample);
    return samples;
}

}  // namespace mc::import
