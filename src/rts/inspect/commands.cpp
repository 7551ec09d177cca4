#include "rts/inspect/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <map>
#include <optional>
#include <sstream>

#include "census/text/columns.hpp"
#include "census/text/spelling.hpp"
#include "census/text/units.hpp"

namespace mc::rts::inspect {
namespace {

using census::Problem;
using census::Result;
using snapshot::kNoObject;
using snapshot::Object;
using snapshot::Role;
using snapshot::Shape;

std::optional<std::uint32_t> number_in(std::string_view word) {
    std::uint32_t number = 0;
    const auto [rest, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc{} && rest == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

// A thread's label or an exception's message must not be able to drive the terminal.
std::string without_controls(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F; }, '?');
    return text;
}

struct Population {
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
    ObjectId first = kNoObject;
};

// By `shape_text`, largest first. Frames are part of their chunks.
std::vector<std::pair<std::string, Population>> populations(const Snapshot& snapshot) {
    const std::vector<Shape>& shapes = snapshot.tables().shapes;
    std::vector<Population> by_shape(shapes.size());
    Object object;
    for (ObjectId id = snapshot.last_id(); id != kNoObject; --id) {
        snapshot.read(id, object);
        Population& population = by_shape[object.shape];
        population = {population.count + 1, population.bytes + object.size_bytes, id};
    }
    std::map<std::string, Population> by_name;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const Population& part = by_shape[index];
        if (shapes[index].role == Role::Frame || part.count == 0) continue;
        Population& whole = by_name[shape_text(shapes[index])];
        whole = {whole.count + part.count, whole.bytes + part.bytes, whole.count == 0 ? part.first : whole.first};
    }
    std::vector<std::pair<std::string, Population>> rows(by_name.begin(), by_name.end());
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second.bytes; });
    return rows;
}

std::string more_line(std::size_t count, std::size_t limit) {
    return count > limit ? fmt::format("  ... {} more\n", census::grouped_digits(count - limit)) : "";
}

}  // namespace

struct Inspector::Command {
    std::string name;
    std::string operand;  // Empty if it takes none.
    std::size_t limit;    // The default, or 0 if it takes none.
    std::string purpose;
    Answer (Inspector::*function)(const Request& request);

    std::string usage() const { return name + (operand.empty() ? "" : " ") + operand + (limit == 0 ? "" : " [N]"); }
};

const std::vector<Inspector::Command>& Inspector::commands() {
    static const std::vector<Command> kCommands{
        {"summary", "", 0, "whose heap this is, why it was taken, and its size", &Inspector::summary},
        {"threads", "", 0, "every thread, what each waits for, and cycles of waits", &Inspector::threads},
        {"thread", "NUMBER", 40, "a thread's stack, chunk by chunk and frame by frame", &Inspector::thread},
        {"top", "", 15, "the constructors and code whose objects take the most room", &Inspector::top},
        {"find", "NAME", 10, "objects by constructor, function, type or kind", &Inspector::find},
        {"roots", "", 40, "the threads and CAFs that keep objects alive", &Inspector::roots},
        {"closure", "OBJECT", 32, "an object's kind, size, maker and fields", &Inspector::closure},
        {"value", "OBJECT", 100, "a value in Haskell's syntax, with nothing forced", &Inspector::value},
        {"referrers", "OBJECT", 20, "every object that points to it, and the root behind each", &Inspector::referrers},
        {"path", "OBJECT", 40, "a shortest path from it up to a root", &Inspector::path},
        {"help", "", 0, "this list", &Inspector::help},
    };
    return kCommands;
}

std::string inspector_commands_text() {
    census::Columns lines("<<", "   ");
    for (const Inspector::Command& command : Inspector::commands()) lines.add({command.usage(), command.purpose});
    return lines.text("  ") +
           "\nAn OBJECT is a number such as @12, a top-level name such as Main.table, or 'exception'.\n"
           "N is how many lines or constructors to show.\n";
}

Result<std::string> Inspector::answer(std::string_view line) {
    std::istringstream stream{std::string(line)};
    std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    if (words.empty()) return std::string();
    const auto command = std::ranges::find(commands(), words[0], &Command::name);
    if (command == commands().end()) {
        std::vector<std::string> names;
        std::ranges::transform(commands(), std::back_inserter(names), &Command::name);
        const std::string suggestion = census::suggest_name(words[0], names);
        return Problem{"'" + words[0] + "' is not a command" + (suggestion.empty() ? "; try help" : suggestion)};
    }
    const std::size_t required = command->operand.empty() ? 1 : 2;
    std::optional<std::size_t> limit = command->limit;
    if (words.size() == required + 1 && command->limit != 0) {
        limit = number_in(words.back());
        words.pop_back();
    }
    if (words.size() != required || !limit) return Problem{"the command is: " + command->usage()};
    Answer text = (this->*command->function)({words.back(), *limit});
    if (!text) return Problem{without_controls(text.problem().message)};
    return without_controls(std::move(*text));
}

Result<ObjectId> Inspector::object_named(const std::string& word) const {
    const std::string_view digits = std::string_view(word).substr(word.starts_with('@') ? 1 : 0);
    if (!digits.empty() && digits.find_first_not_of("0123456789") == std::string_view::npos) {
        const ObjectId id = number_in(digits).value_or(kNoObject);
        if (id != kNoObject && id <= snapshot_.last_id()) return id;
        return Problem{fmt::format("there is no object {}: they are @1 to @{}", word, snapshot_.last_id())};
    }
    if (word != "exception") return global_named(word);
    for (const auto& thread : snapshot_.tables().threads) {
        if (thread.exception != kNoObject) return thread.exception;
    }
    return Problem{"no thread has an exception"};
}

// A bare name is Main's if Main has one.
Result<ObjectId> Inspector::global_named(const std::string& word) const {
    std::map<std::string, ObjectId> matches;
    std::vector<std::string> names;
    for (const auto& global : snapshot_.tables().globals) {
        if (global.name == word || global.name == "Main." + word) return global.object;
        if (global.name.ends_with("." + word)) matches.emplace(global.name, global.object);
        names.push_back(global.name);
    }
    if (matches.size() == 1) return matches.begin()->second;
    if (matches.empty())
        return Problem{"no live top-level value is called '" + word + "'" + census::suggest_name(word, names)};
    names.clear();
    for (const auto& match : matches) names.push_back(match.first);
    return Problem{"'" + word + "' could be " + census::joined(names, " or ")};
}

Inspector::Answer Inspector::summary(const Request& /*request*/) {
    Population total;
    for (const auto& [name, part] : populations(snapshot_))
        total = {total.count + part.count, total.bytes + part.bytes};
    const snapshot::Heading& heading = snapshot_.heading();
    return fmt::format("The heap of {} on rank {} ({}), {}: {} objects, {}, {}.\n{}", heading.program, heading.rank,
                       heading.host, heading.occasion, census::grouped_digits(total.count),
                       census::size_text(total.bytes), census::counted(snapshot_.tables().threads.size(), "thread"),
                       heading.failure);
}

Inspector::Answer Inspector::threads(const Request& /*request*/) { return snapshot_.tables().thread_dump; }

Inspector::Answer Inspector::thread(const Request& request) {
    const std::optional<std::uint32_t> number = number_in(request.operand);
    for (const auto& thread : snapshot_.tables().threads) {
        if (number == thread.number) return printer_.thread(thread, request.limit);
    }
    return Problem{"there is no thread " + request.operand + "; 'threads' gives their numbers"};
}

Inspector::Answer Inspector::top(const Request& request) {
    const auto rows = populations(snapshot_);
    census::Columns lines(">><<", "  ");
    lines.add({"Size", "Objects", "First", "What"});
    for (std::size_t index = 0; index < std::min(rows.size(), request.limit); ++index) {
        const auto& [name, population] = rows[index];
        lines.add({census::size_text(population.bytes), census::grouped_digits(population.count),
                   fmt::format("@{}", population.first), name});
    }
    return lines.text("  ") + more_line(rows.size(), request.limit);
}

Inspector::Answer Inspector::find(const Request& request) {
    const std::string& name = request.operand;
    const std::vector<Shape>& shapes = snapshot_.tables().shapes;
    std::vector<bool> is_wanted;
    std::vector<std::string> names;
    for (const Shape& shape : shapes) {
        const std::initializer_list<std::string> own{shape.name, shape.module + "." + shape.name, shape.type,
                                                     shape.kind};
        is_wanted.push_back(std::ranges::find(own, name) != own.end());
        names.insert(names.end(), own);
    }
    std::string lines;
    std::size_t count = 0;
    for (ObjectId id = 1; id <= snapshot_.last_id(); ++id) {
        const Shape& shape = snapshot_.shape_of(id);
        if (!is_wanted[static_cast<std::size_t>(&shape - shapes.data())] || ++count > request.limit) continue;
        lines += "  " + printer_.glimpse(id) + "\n";
    }
    if (count == 0) return Problem{"no live object is called '" + name + "'" + census::suggest_name(name, names)};
    return census::counted(count, "object") + "\n" + lines + more_line(count, request.limit);
}

Inspector::Answer Inspector::roots(const Request& request) {
    std::vector<snapshot::Root> roots = snapshot_.tables().roots;
    std::ranges::stable_sort(roots, {}, &snapshot::Root::is_last_resort);
    census::Columns lines("<<", "  ");
    for (std::size_t index = 0; index < std::min(roots.size(), request.limit); ++index) {
        lines.add({fmt::format("@{}", roots[index].object), roots[index].name});
    }
    return lines.text("  ") + more_line(roots.size(), request.limit);
}

Inspector::Answer Inspector::closure(const Request& request) {
    Result<ObjectId> id = object_named(request.operand);
    return id ? Answer(printer_.closure(*id, request.limit)) : id.problem();
}

Inspector::Answer Inspector::value(const Request& request) {
    Result<ObjectId> id = object_named(request.operand);
    return id ? Answer(value_text(snapshot_, *id, request.limit) + "\n") : id.problem();
}

Inspector::Answer Inspector::referrers(const Request& request) {
    Result<ObjectId> id = object_named(request.operand);
    return id ? Answer(finder_.referrers(*id, request.limit)) : id.problem();
}

Inspector::Answer Inspector::path(const Request& request) {
    Result<ObjectId> id = object_named(request.operand);
    return id ? Answer(finder_.path(*id, request.limit)) : id.problem();
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is a row of the table.
Inspector::Answer Inspector::help(const Request& /*request*/) { return inspector_commands_text(); }

}  // namespace mc::rts::inspect
