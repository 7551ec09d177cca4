#include "import/eventlog_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>

#include "census/profile/ghc_run.hpp"
#include "census/store/whole_file.hpp"
#include "import/heap_bands.hpp"
#include "import/imported_rank.hpp"
#include "import/lines.hpp"

namespace mc::import {
namespace {

namespace counter = census::counter;

constexpr std::size_t kReadBytes = 1 << 18;
constexpr std::uint64_t kLatestEventNanoseconds = std::uint64_t{1} << 62;
constexpr std::uint64_t kLongestTickNanoseconds = 1'000'000'000'000;
constexpr std::size_t kLongestMarker = 1000;

// In the order of the event's fields.
constexpr std::array kSparkCounters{counter::kSparksMade, counter::kSparksDud,       counter::kSparksOverflowed,
                                    counter::kSparksRun,  counter::kSparksCollected, counter::kSparksFizzled};

// These events start with the number of a set of capabilities, of which there is one of each kind.
std::uint64_t first_figure(EventFields& fields) {
    fields.number<std::uint32_t>();
    return fields.number<std::uint64_t>();
}

std::string_view encoded_stack(EventFields& fields) {
    return fields.bytes(fields.number<std::uint8_t>() * sizeof(std::uint32_t));
}

}  // namespace

EventlogReader::EventlogReader(std::string path) : path_(std::move(path)) { log_->live.key = HeapKey::Total; }

std::optional<census::Problem> EventlogReader::add(std::string_view bytes) {
    stream_.append(bytes);
    for (Event event; stream_.next(event);) {
        EventFields fields(event.payload);
        Fault fault = event.time_nanoseconds > kLatestEventNanoseconds ? "an event's time is past that of any run"
                                                                       : read(event, fields);
        if (fields.is_short()) fault = "an event is too short for its type";
        if (fault) {
            stream_.note_damage(*fault);
        } else {
            log_->end_nanoseconds = std::max(log_->end_nanoseconds, event.time_nanoseconds);
        }
    }
    log_->is_whole = stream_.has_ended();
    if (log_->is_whole) log_->samples.end_sample(sample_nanoseconds_);
    add_up_totals();
    if (stream_.damage().empty()) return std::nullopt;
    return census::Problem{fmt::format("{}: byte {}: {}", path_, stream_.offset(), stream_.damage())};
}

std::optional<census::Problem> EventlogReader::add_rest_of(std::FILE* file) {
    std::string block(kReadBytes, '\0');
    std::clearerr(file);
    do {
        const std::size_t size = std::fread(block.data(), 1, block.size(), file);
        if (std::ferror(file) != 0) return census::file_problem(path_, "read", errno);
        if (std::optional<census::Problem> problem = add({block.data(), size})) return problem;
    } while (std::feof(file) == 0 && !stream_.has_ended());
    return std::nullopt;
}

std::optional<census::Problem> EventlogReader::warning() const {
    const bool has_samples = log_->samples.count() > 0 || !log_->ticks.empty();
    const auto about_log = [&](const char* text) { return census::Problem{path_ + ": the eventlog " + text}; };
    if (!log_->is_whole)
        return about_log(has_samples ? "is cut short; its whole samples are kept"
                                     : "is cut short before its first sample; the run's .hp file may have some");
    if (has_samples || log_->live.count() > 0) return std::nullopt;
    return about_log("has no samples of the heap or of time; run with +RTS -l and -hT, -hi or -p");
}

EventlogReader::Fault EventlogReader::read(const Event& event, EventFields& fields) {
    Capability& capability = capabilities_[capability_];
    switch (event.type) {
    case EventType::Block:
        fields.bytes(sizeof(std::uint32_t) + sizeof(std::uint64_t));  // Its size, and when it ends.
        capability_ = static_cast<std::uint16_t>(fields.number<std::uint16_t>() + 1);
        capabilities_.resize(std::max(capabilities_.size(), capability_ + 1));
        break;
    case EventType::Arguments:
        fields.number<std::uint32_t>();
        log_->command.clear();
        while (fields.rest().find('\0') != std::string_view::npos)
            log_->command.push_back(on_one_line(fields.string()));
        break;
    case EventType::WallClock: log_->start_unix_seconds = first_figure(fields) & UINT32_MAX; break;
    case EventType::Marker: read_marker(event); break;
    case EventType::SparkCounts:
        for (std::uint64_t& count : capability.sparks) count = fields.number<std::uint64_t>();
        break;

    case EventType::HeapParameters:
        fields.number<std::uint32_t>();
        generations_ = fields.number<std::uint16_t>();
        break;
    case EventType::Allocated: capability.allocated_bytes = std::min(first_figure(fields), kLargestCount); break;
    case EventType::HeapSize: largest_heap_bytes_ = std::max(largest_heap_bytes_, first_figure(fields)); break;
    case EventType::LiveBytes: return read_live_bytes(event, fields);
    case EventType::CollectionStart:
        capability.collection_start = event.time_nanoseconds;
        capability.collection_end.reset();
        capability.generation.reset();
        break;
    case EventType::CollectionEnd:
        capability.collection_end = event.time_nanoseconds;
        count_collection_if_known();
        break;
    case EventType::CollectionFigures:
        fields.number<std::uint32_t>();
        capability.generation = fields.number<std::uint16_t>();
        copied_bytes_ += fields.number<std::uint64_t>();
        count_collection_if_known();
        break;

    case EventType::CostCentre: read_cost_centre(fields); break;
    case EventType::InfoTable: log_->info_tables.add(event.payload); break;
    case EventType::HeapProfileStart: {
        fields.bytes(sizeof(std::uint8_t) + sizeof(std::uint64_t));  // Its number, and its period.
        const HeapKey key{fields.number<std::uint32_t>()};
        log_->samples.key = key <= HeapKey::Era ? key : HeapKey::Description;
        break;
    }
    case EventType::SampleStart: start_sample(event.time_nanoseconds); break;
    case EventType::BiographySampleStart:  // All are written at the end of the run.
        fields.number<std::uint64_t>();
        start_sample(std::min(fields.number<std::uint64_t>(), event.time_nanoseconds));
        break;
    case EventType::StackBand:
    case EventType::NamedBand: return read_band(event, fields);
    case EventType::SampleEnd: log_->samples.end_sample(sample_nanoseconds_); break;

    case EventType::TimeProfileStart:
        log_->tick_nanoseconds = std::min(fields.number<std::uint64_t>(), kLongestTickNanoseconds);
        break;
    case EventType::Tick: return read_tick(fields);
    }
    return std::nullopt;
}

// Before GHC 8.10, a sample lasts until the next.
void EventlogReader::start_sample(std::uint64_t time_nanoseconds) {
    log_->samples.end_sample(sample_nanoseconds_);
    sample_nanoseconds_ = time_nanoseconds;
}

EventlogReader::Fault EventlogReader::read_band(const Event& event, EventFields& fields) {
    fields.number<std::uint8_t>();
    const auto bytes = fields.number<std::uint64_t>();
    if (event.type == EventType::StackBand) {
        log_->samples.key = HeapKey::EncodedStack;
        return log_->samples.add(encoded_stack(fields), bytes);
    }
    const std::string_view label = fields.string();
    if (label.size() > kLongestLabel) return kLabelTooLong;
    return log_->samples.add(lasting_label(log_->samples.key, label), bytes);
}

EventlogReader::Fault EventlogReader::read_tick(EventFields& fields) {
    fields.bytes(sizeof(std::uint32_t) + sizeof(std::uint64_t));  // The capability, and the number of the tick.
    const std::optional<LabelId> stack = log_->tick_stacks.id_of(encoded_stack(fields));
    if (!stack) return kTooManyLabels;
    if (*stack == log_->ticks.size()) log_->ticks.push_back(0);
    ++log_->ticks[*stack];
    return std::nullopt;
}

EventlogReader::Fault EventlogReader::read_live_bytes(const Event& event, EventFields& fields) {
    const std::uint64_t bytes = first_figure(fields);
    if (const Fault fault = log_->live.add("", bytes)) return fault;
    log_->live.end_sample(event.time_nanoseconds);
    most_live_bytes_ = std::max(most_live_bytes_, bytes);
    return std::nullopt;
}

void EventlogReader::read_cost_centre(EventFields& fields) {
    const auto id = fields.number<std::uint32_t>();
    const std::string label = on_one_line(fields.string());
    const std::string module = on_one_line(fields.string());
    if (!label.empty()) log_->cost_centres[id] = ghc_frame(label, module, on_one_line(fields.string()));
}

void EventlogReader::read_marker(const Event& event) {
    std::multimap<std::uint64_t, std::string>& markers = log_->markers;
    const bool is_full = markers.size() == census::Limits().marks;
    if (is_full && event.time_nanoseconds >= markers.rbegin()->first) return;
    if (is_full) markers.erase(std::prev(markers.end()));
    markers.emplace(event.time_nanoseconds, on_one_line(event.payload.substr(0, kLongestMarker)));
}

// Every capability that takes part logs a start and an end, but only the one that leads logs the figures. Those come
// before the end in some versions, and after it in others.
void EventlogReader::count_collection_if_known() {
    Capability& capability = capabilities_[capability_];
    if (!capability.collection_start || !capability.collection_end || !capability.generation) return;
    const std::uint64_t start = *capability.collection_start;
    (*capability.generation + 1 >= generations_ ? major_collections_ : minor_collections_)
        .add(std::max(*capability.collection_end, start) - start);
    capability.collection_start.reset();
}

void EventlogReader::add_up_totals() {
    Capability all;
    for (const Capability& capability : capabilities_) {
        all.allocated_bytes = std::min(all.allocated_bytes + capability.allocated_bytes, kLargestCount);
        for (std::size_t index = 0; index < kSparkCounts; ++index) all.sparks[index] += capability.sparks[index];
    }
    log_->allocated_bytes = all.allocated_bytes;
    census::Counters& counters = log_->counters;
    for (std::size_t index = 0; index < kSparkCounts; ++index) counters.set(kSparkCounters[index], all.sparks[index]);
    counters.set_pauses(counter::kMinorCollections, minor_collections_);
    counters.set_pauses(counter::kMajorCollections, major_collections_);
    counters.set(counter::kCopiedBytes, copied_bytes_);
    counters.set(counter::kMaxLiveBytes, most_live_bytes_);
    counters.set(census::ghc::kHeapSizeBytes, largest_heap_bytes_);
}

}  // namespace mc::import
