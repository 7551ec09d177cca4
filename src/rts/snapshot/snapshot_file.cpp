#include "rts/snapshot/snapshot_file.hpp"

#include <fstream>
#include <utility>

#include "census/store/compression.hpp"
#include "census/store/protobuf.hpp"
#include "census/store/whole_file.hpp"

// The field numbers are documented in docs/inspector.md, and are never reused.
namespace mc::census {

template <>
struct Schema<rts::snapshot::Heading> {
    static void visit(auto& heading, auto&& field) {
        field(1, heading.program);
        field(2, heading.rank);
        field(3, heading.host);
        field(4, heading.job);
        field(5, heading.occasion);
        field(6, heading.failure);
    }
};

template <>
struct Schema<rts::snapshot::Field> {
    static void visit(auto& slot, auto&& field) {
        field(1, slot.name);
        field(2, slot.kind);
    }
};

template <>
struct Schema<rts::snapshot::Shape> {
    static void visit(auto& shape, auto&& field) {
        field(1, shape.role);
        field(2, shape.kind);
        field(3, shape.name);
        field(4, shape.module);
        field(5, shape.type);
        field(6, shape.span);
        field(7, shape.fields);
    }
};

template <>
struct Schema<rts::snapshot::Stack> {
    static void visit(auto& stack, auto&& field) {
        field(1, stack.parent);
        field(2, stack.name);
        field(3, stack.span);
    }
};

template <>
struct Schema<rts::snapshot::Root> {
    static void visit(auto& root, auto&& field) {
        field(1, root.object);
        field(2, root.name);
        field(3, root.is_last_resort);
    }
};

template <>
struct Schema<rts::snapshot::Global> {
    static void visit(auto& global, auto&& field) {
        field(1, global.object);
        field(2, global.name);
    }
};

template <>
struct Schema<rts::snapshot::ThreadEntry> {
    static void visit(auto& thread, auto&& field) {
        field(1, thread.number);
        field(2, thread.object);
        field(3, thread.name);
        field(4, thread.state);
        field(5, thread.backtrace);
        field(6, thread.chunks);
        field(7, thread.exception);
        field(8, thread.unwound);
    }
};

template <>
struct Schema<rts::snapshot::Tables> {
    static void visit(auto& tables, auto&& field) {
        field(1, tables.shapes);
        field(2, tables.stacks);
        field(3, tables.roots);
        field(4, tables.globals);
        field(5, tables.threads);
        field(6, tables.thread_dump);
    }
};

}  // namespace mc::census

namespace mc::rts::snapshot {
namespace {

using census::Problem;
using census::Result;
namespace protobuf = census::protobuf;

constexpr std::string_view kMagic = "\x89mpicensus heap\r\n\x1a\n";

// Raised only for a change that an older release would misread. New fields and new sections need none.
constexpr unsigned char kFormatVersion = 1;

// The first byte of each compressed frame. The contents of all Objects sections make one stream.
enum class Section : char { End = 0, Heading = 1, Objects = 2, Tables = 3 };

constexpr std::size_t kSectionBytes = std::size_t{1} << 20U;

void add_section(std::string& file, Section section, std::string_view content) {
    file += census::compress_frame(std::string(1, static_cast<char>(section)).append(content));
}

Problem damaged(const std::string& how) { return {"the snapshot is damaged: " + how}; }

Result<std::string_view> sections_of(std::string_view bytes) {
    if (bytes.empty()) return Problem{"the file is empty"};
    if (bytes.starts_with("\x89mpicensus\r\n")) {
        return Problem{"this is a profile, for 'mpicensus report'; 'mpicensus run --snapshot' writes a snapshot"};
    }
    if (!bytes.starts_with(kMagic)) return Problem{"this is not a heap snapshot"};
    bytes.remove_prefix(kMagic.size());
    if (bytes.empty()) return damaged("it is cut short");
    if (const auto version = static_cast<unsigned char>(bytes.front()); version != kFormatVersion) {
        return Problem{"the snapshot has format version " + std::to_string(version) +
                       ", and this mpicensus reads version " + std::to_string(kFormatVersion)};
    }
    return bytes.substr(1);
}

Result<Snapshot> decode_sections(std::string_view frames) {
    std::optional<Heading> heading;
    std::optional<Tables> tables;
    std::string objects;
    while (!frames.empty()) {
        Result<std::string> content = census::take_frame(frames);
        if (!content) return damaged(content.problem().message);
        if (content->empty()) return damaged("a section has no kind");
        const std::string_view message = std::string_view(*content).substr(1);
        switch (static_cast<Section>(content->front())) {
        case Section::Heading: heading = protobuf::decode<Heading>(message); break;
        case Section::Objects: objects += message; break;
        case Section::Tables: tables = protobuf::decode<Tables>(message); break;
        case Section::End: {
            if (!frames.empty()) return damaged("other data follows its end");
            if (!heading || !tables) return damaged("a section is missing");
            Result<Snapshot> snapshot = Snapshot::assemble(std::move(*heading), std::move(*tables), std::move(objects));
            if (!snapshot) return damaged(snapshot.problem().message);
            return snapshot;
        }
        }
    }
    return damaged("it is cut short");
}

}  // namespace

Encoder::Encoder(const Heading& heading) : file_(kMagic) {
    file_ += static_cast<char>(kFormatVersion);
    add_section(file_, Section::Heading, protobuf::encode(heading));
}

void Encoder::add(const Object& object) {
    encode_object(objects_, ++count_, object);
    if (objects_.size() >= kSectionBytes) flush_objects();
}

void Encoder::flush_objects() {
    for (std::size_t start = 0; start < objects_.size(); start += 2 * kSectionBytes) {
        add_section(file_, Section::Objects, std::string_view(objects_).substr(start, 2 * kSectionBytes));
    }
    objects_.clear();
}

std::string Encoder::finish(const Tables& tables) {
    flush_objects();
    add_section(file_, Section::Tables, protobuf::encode(tables));
    add_section(file_, Section::End, "");
    return std::move(file_);
}

Result<Snapshot> decode(std::string_view bytes) {
    Result<std::string_view> frames = sections_of(bytes);
    if (!frames) return frames.problem();
    try {
        return decode_sections(*frames);
    } catch (const census::protobuf::Malformed&) {
        return damaged("a message is malformed");
    }
}

Result<Snapshot> load(const std::string& path) {
    Result<std::string> bytes = census::read_whole_file(path, kMagic);
    if (!bytes) return bytes.problem();
    Result<Snapshot> snapshot = decode(*bytes);
    if (!snapshot) return Problem{path + ": " + snapshot.problem().message};
    return snapshot;
}

std::optional<Heading> peek(const std::string& path) {
    std::string start(kSectionBytes, '\0');
    std::ifstream file(path, std::ios::binary);
    start.resize(static_cast<std::size_t>(file.read(start.data(), kSectionBytes).gcount()));
    Result<std::string_view> frames = sections_of(start);
    if (!frames) return std::nullopt;
    Result<std::string> content = census::take_frame(*frames);
    if (!content || !content->starts_with(static_cast<char>(Section::Heading))) return std::nullopt;
    try {
        return protobuf::decode<Heading>(std::string_view(*content).substr(1));
    } catch (const census::protobuf::Malformed&) {
        return std::nullopt;
    }
}

}  // namespace mc::rts::snapshot
