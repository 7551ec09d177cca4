// What the labels of a heap profile stand for.
#pragma once

#include <cstdint>
#include <string_view>

#include "import/heap_samples.hpp"
#include "import/imported_rank.hpp"

namespace mc::import {

// A label with more bytes is refused, which also bounds the depth of a stack.
inline constexpr std::size_t kLongestLabel = kDeepestStack;
inline constexpr std::string_view kLabelTooLong = "a band's label has more than 10,000 bytes";

// Without the number of a retainer set, which changes from census to census.
std::string_view lasting_label(HeapKey key, std::string_view label);

// The samples' own, or else what their labels look like: a program that was not built for profiling names no flags.
HeapKey key_of(const HeapSamples& samples);

// Of a label of `HeapKey::EncodedStack`.
census::StackId decoded_stack(std::string_view numbers, const Eventlog& log, ImportedRank& rank);

// Every census divides the heap by stack, so bytes whose stack the files do not give go to this one.
census::StackId unmeasured_stack(ImportedRank& rank);

// `names` has the cost centres and the info tables. It is empty if the run has no eventlog.
void add_censuses(const HeapSamples& samples, std::uint64_t start_nanoseconds, const Eventlog& names,
                  ImportedRank& rank);

}  // namespace mc::import
