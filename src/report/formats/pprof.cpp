#include "report/formats/pprof.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>
#include <unordered_map>

#include "census/store/wire_format.hpp"
#include "report/formats/ghc_costs.hpp"
#include "report/query/names.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::protobuf::add_bytes;
using census::protobuf::add_number;
using census::protobuf::FieldNumber;

// The field numbers of pprof's profile.proto.
enum class ProfileField : FieldNumber {
    SampleType = 1,
    Sample = 2,
    Mapping = 3,
    Location = 4,
    Function = 5,
    Strings = 6,
    Start = 9,
    Duration = 10,
    Comment = 13,
    DefaultSampleType = 14,
};
enum class TypeField : FieldNumber { Type = 1, Unit = 2 };
enum class SampleField : FieldNumber { Locations = 1, Values = 2 };
enum class MappingField : FieldNumber { Id = 1, File = 5, HasFunctions = 7, HasFiles = 8, HasLines = 9 };
enum class LocationField : FieldNumber { Id = 1, Mapping = 2, Line = 4 };
enum class LineField : FieldNumber { Function = 1, Line = 2 };
enum class FunctionField : FieldNumber { Id = 1, Name = 2, File = 4, StartLine = 5 };

constexpr std::uint64_t kMappingId = 1;

struct SampleType {
    census::Metric metric;
    std::vector<std::uint64_t> by_stack;
};

// Scripts pick a type by its position, so the first four are there whether the profile has them or not.
std::vector<SampleType> sample_types(const census::JobProfile& job) {
    std::vector<SampleType> types;
    for (const std::string_view name : {census::kLive, census::kAllocated, census::kTime})
        types.push_back({census::metric_named(name), sums_by_stack(job, name)});
    types.push_back({census::metric_named(census::kEntries), {}});
    for (const Costs& costs : costs_by_stack(job)) types.back().by_stack.push_back(costs.entries);
    for (const census::Metric& metric : further_metrics(job))
        types.push_back({metric, sums_by_stack(job, metric.name)});
    return types;
}

std::string_view type_name(const census::Metric& metric) {
    const census::MetricDefinition* const definition = census::find_definition(metric.name);
    return definition != nullptr ? definition->pprof_type : metric.name;
}

std::string packed_varints(const std::vector<std::uint64_t>& numbers) {
    std::string packed;
    for (const std::uint64_t number : numbers) census::protobuf::add_varint(packed, number);
    return packed;
}

class PprofWriter {
public:
    explicit PprofWriter(const census::JobProfile& job) : job_(job), types_(sample_types(job)) { string_id(""); }

    std::string message(const census::Metric& shown) && {
        add_heading(shown);
        for (census::StackId stack = 0; stack < job_.catalogue.stacks.size(); ++stack) add_sample(stack);
        for (census::FrameId frame = 0; frame < job_.catalogue.frames.size(); ++frame) add_frame(frame);
        for (const std::string* text : strings_) add_bytes(message_, ProfileField::Strings, *text);
        return std::move(message_);
    }

private:
    std::uint64_t string_id(std::string_view text) {
        const auto [entry, is_new] = string_ids_.try_emplace(std::string(text), strings_.size());
        if (is_new) strings_.push_back(&entry->first);
        return entry->second;
    }

    void add_heading(const census::Metric& shown) {
        for (const SampleType& each : types_) {
            std::string type;
            add_number(type, TypeField::Type, string_id(type_name(each.metric)));
            add_number(type, TypeField::Unit, string_id(unit_name(each.metric.unit)));
            add_bytes(message_, ProfileField::SampleType, type);
        }
        add_number(message_, ProfileField::DefaultSampleType, string_id(type_name(shown)));
        add_number(message_, ProfileField::Start, job_.invocation.start_unix_seconds * 1'000'000'000);
        add_number(message_, ProfileField::Duration, over_ranks(job_, &census::RankTotals::end_nanoseconds).max);
        add_number(message_, ProfileField::Comment, string_id("The sum over " + counted(job_.rank_count(), "rank")));

        // Its flags stop pprof from looking for a binary to take names from.
        std::string mapping;
        add_number(mapping, MappingField::Id, kMappingId);
        add_number(mapping, MappingField::File, string_id(job_.invocation.program));
        for (const MappingField flag : {MappingField::HasFunctions, MappingField::HasFiles, MappingField::HasLines})
            add_number(mapping, flag, 1);
        add_bytes(message_, ProfileField::Mapping, mapping);
    }

    void add_sample(census::StackId stack) {
        std::vector<std::uint64_t> values;
        values.reserve(types_.size());
        for (const SampleType& type : types_) values.push_back(type.by_stack[stack]);
        if (std::ranges::max(values) == 0) return;
        std::vector<std::uint64_t> locations;
        do {
            locations.push_back(report_number(job_.catalogue.stacks[stack].frame));
            stack = job_.catalogue.stacks[stack].parent;
        } while (stack != census::kRootStack);
        std::string sample;
        add_bytes(sample, SampleField::Locations, packed_varints(locations));
        add_bytes(sample, SampleField::Values, packed_varints(values));
        add_bytes(message_, ProfileField::Sample, sample);
    }

    // Each frame is both a function and a location, of the same number.
    void add_frame(census::FrameId id) {
        const census::Frame& frame = job_.catalogue.frames[id];
        const SourceLines place = source_lines(frame.span);
        std::string function;
        add_number(function, FunctionField::Id, report_number(id));
        add_number(function, FunctionField::Name, string_id(frame_name(frame)));
        add_number(function, FunctionField::File, string_id(place.file));
        add_number(function, FunctionField::StartLine, place.first);
        add_bytes(message_, ProfileField::Function, function);

        std::string location;
        add_number(location, LocationField::Id, report_number(id));
        add_number(location, LocationField::Mapping, kMappingId);
        std::string line;
        add_number(line, LineField::Function, report_number(id));
        add_number(line, LineField::Line, place.first);
        add_bytes(location, LocationField::Line, line);
        add_bytes(message_, ProfileField::Location, location);
    }

    const census::JobProfile& job_;
    std::vector<SampleType> types_;
    std::string message_;
    std::unordered_map<std::string, std::uint64_t> string_ids_;
    std::vector<const std::string*> strings_;
};

std::string gzipped(std::string bytes) {
    constexpr int kGzipWindowBits = MAX_WBITS + 16;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindowBits, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) !=
        Z_OK)
        throw std::bad_alloc();
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

}  // namespace

std::string pprof_report(const census::JobProfile& job, const census::Metric& shown) {
    return gzipped(PprofWriter(job).message(shown));
}

}  // namespace mc::report
