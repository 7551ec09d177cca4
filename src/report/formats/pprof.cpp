#include "report/formats/pprof.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>
#include <protozero/pbf_builder.hpp>
#include <unordered_map>

#include "report/formats/ghc_costs.hpp"
#include "report/query/names.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

// The field numbers of pprof's profile.proto.
enum class ProfileField : protozero::pbf_tag_type {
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
enum class TypeField : protozero::pbf_tag_type { Type = 1, Unit = 2 };
enum class SampleField : protozero::pbf_tag_type { Locations = 1, Values = 2 };
enum class MappingField : protozero::pbf_tag_type { Id = 1, File = 5, HasFunctions = 7, HasFiles = 8, HasLines = 9 };
enum class LocationField : protozero::pbf_tag_type { Id = 1, Mapping = 2, Line = 4 };
enum class LineField : protozero::pbf_tag_type { Function = 1, Line = 2 };
enum class FunctionField : protozero::pbf_tag_type { Id = 1, Name = 2, File = 4, StartLine = 5 };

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

class PprofWriter {
public:
    explicit PprofWriter(const census::JobProfile& job) : job_(job), types_(sample_types(job)) { string_id(""); }

    std::string message(const census::Metric& shown) && {
        add_heading(shown);
        for (census::StackId stack = 0; stack < job_.catalogue.stacks.size(); ++stack) add_sample(stack);
        for (census::FrameId frame = 0; frame < job_.catalogue.frames.size(); ++frame) add_frame(frame);
        for (const std::string* text : strings_) profile_.add_string(ProfileField::Strings, *text);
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
            protozero::pbf_builder<TypeField> type(profile_, ProfileField::SampleType);
            type.add_uint64(TypeField::Type, string_id(type_name(each.metric)));
            type.add_uint64(TypeField::Unit, string_id(unit_name(each.metric.unit)));
        }
        profile_.add_uint64(ProfileField::DefaultSampleType, string_id(type_name(shown)));
        profile_.add_uint64(ProfileField::Start, job_.invocation.start_unix_seconds * 1'000'000'000);
        profile_.add_uint64(ProfileField::Duration, over_ranks(job_, &census::RankTotals::end_nanoseconds).max);
        profile_.add_uint64(ProfileField::Comment, string_id("The sum over " + counted(job_.rank_count(), "rank")));

        // Its flags stop pprof from looking for a binary to take names from.
        protozero::pbf_builder<MappingField> mapping(profile_, ProfileField::Mapping);
        mapping.add_uint64(MappingField::Id, kMappingId);
        mapping.add_uint64(MappingField::File, string_id(job_.invocation.program));
        for (const MappingField flag : {MappingField::HasFunctions, MappingField::HasFiles, MappingField::HasLines})
            mapping.add_bool(flag, true);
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
        protozero::pbf_builder<SampleField> sample(profile_, ProfileField::Sample);
        sample.add_packed_uint64(SampleField::Locations, locations.begin(), locations.end());
        sample.add_packed_uint64(SampleField::Values, values.begin(), values.end());
    }

    // Each frame is both a function and a location, of the same number.
    void add_frame(census::FrameId id) {
        const census::Frame& frame = job_.catalogue.frames[id];
        const SourceLines place = source_lines(frame.span);
        {
            protozero::pbf_builder<FunctionField> function(profile_, ProfileField::Function);
            function.add_uint64(FunctionField::Id, report_number(id));
            function.add_uint64(FunctionField::Name, string_id(frame_name(frame)));
            function.add_uint64(FunctionField::File, string_id(place.file));
            function.add_uint64(FunctionField::StartLine, place.first);
        }
        protozero::pbf_builder<LocationField> location(profile_, ProfileField::Location);
        location.add_uint64(LocationField::Id, report_number(id));
        location.add_uint64(LocationField::Mapping, kMappingId);
        protozero::pbf_builder<LineField> line(location, LocationField::Line);
        line.add_uint64(LineField::Function, report_number(id));
        line.add_uint64(LineField::Line, place.first);
    }

    const census::JobProfile& job_;
    std::vector<SampleType> types_;
    std::string message_;
    protozero::pbf_builder<ProfileField> profile_{message_};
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
