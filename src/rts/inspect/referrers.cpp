#include "rts/inspect/referrers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "census/text/units.hpp"

namespace mc::rts::inspect {

using snapshot::Field;
using snapshot::kNoObject;
using snapshot::Object;

void ReferrerFinder::find_origins() {
    if (!origins_.empty()) return;
    origins_.resize(std::size_t{snapshot_.last_id()} + 1);
    spread_from_roots(false);
    spread_from_roots(true);
}

void ReferrerFinder::spread_from_roots(bool are_last_resorts) {
    const snapshot::Tables& tables = snapshot_.tables();
    std::vector<std::vector<const Field*>> fields_by_shape;
    fields_by_shape.reserve(tables.shapes.size());
    for (const auto& shape : tables.shapes) fields_by_shape.push_back(pointer_fields(shape));

    std::vector<ObjectId> queue;
    const auto reach = [&](ObjectId id, Origin origin) {
        if (id == kNoObject || origins_[id].root != kUnreached) return;
        origins_[id] = origin;
        queue.push_back(id);
    };
    for (std::uint32_t index = 0; index < tables.roots.size(); ++index) {
        if (tables.roots[index].is_last_resort == are_last_resorts)
            reach(tables.roots[index].object, {kNoObject, index});
    }
    Object object;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const ObjectId id = queue[next];
        snapshot_.read(id, object);
        const std::vector<const Field*>& fields = fields_by_shape[object.shape];
        for (std::size_t index = 0; index < object.pointers.size(); ++index) {
            const bool is_weak = index < fields.size() && fields[index]->kind == Field::Kind::WeakPointer;
            if (!is_weak) reach(object.pointers[index], {id, origins_[id].root});
        }
    }
}

std::string ReferrerFinder::field_of(ObjectId holder, ObjectId target) const {
    const Object object = snapshot_.object(holder);
    const auto index = std::ranges::find(object.pointers, target) - object.pointers.begin();
    return pointer_name(snapshot_.shape_of(object), static_cast<std::size_t>(index));
}

std::string ReferrerFinder::referrers(ObjectId id, std::size_t limit) {
    find_origins();
    const auto& roots = snapshot_.tables().roots;
    std::string lines;
    std::size_t count = 0;
    Object object;
    for (ObjectId holder = 1; holder <= snapshot_.last_id(); ++holder) {
        snapshot_.read(holder, object);
        if (std::ranges::find(object.pointers, id) == object.pointers.end() || ++count > limit) continue;
        const std::uint32_t root = origins_[holder].root;
        lines += fmt::format("  {} of {}{}\n", field_of(holder, id), printer_.title(holder),
                             root == kUnreached ? "" : ", held by " + roots[root].name);
    }
    if (count > limit) lines += fmt::format("  ... {} more\n", census::grouped_digits(count - limit));
    for (const snapshot::Root& root : roots) {
        if (root.object == id) lines += "It is a root: " + root.name + "\n";
    }
    return fmt::format("{} has {}\n{}", printer_.title(id), census::counted(count, "referrer"), lines);
}

std::string ReferrerFinder::path(ObjectId id, std::size_t limit) {
    find_origins();
    const std::string start = printer_.title(id) + "\n";
    const std::uint32_t root = origins_[id].root;
    if (root == kUnreached) return start + "No root keeps it alive: only a weak pointer's key leads to it.\n";

    std::vector<std::string> lines;
    for (ObjectId holder = origins_[id].parent; holder != kNoObject; holder = origins_[id].parent) {
        const std::string field = field_of(holder, id);
        lines.push_back(fmt::format("  is {} of {}\n", field, printer_.title(holder)));
        std::size_t alike = 0;
        for (id = holder; origins_[id].parent != kNoObject; id = origins_[id].parent, ++alike) {
            const ObjectId above = origins_[id].parent;
            if (&snapshot_.shape_of(above) != &snapshot_.shape_of(holder) || field_of(above, id) != field) break;
        }
        if (alike == 1) lines.push_back(fmt::format("  is {} of {}\n", field, printer_.title(id)));
        if (alike > 1)
            lines.push_back(fmt::format("  ... {} more like that, up to @{}\n", census::grouped_digits(alike), id));
    }
    if (lines.size() > limit) {
        const auto kept = static_cast<std::ptrdiff_t>(limit / 2);
        const std::string gap = fmt::format("  ... {}\n", census::counted(lines.size() - limit / 2 * 2, "more step"));
        lines.insert(lines.erase(lines.begin() + kept, lines.end() - kept), gap);
    }
    return start + census::joined(lines, "") + "Root: " + snapshot_.tables().roots[root].name + "\n";
}

}  // namespace mc::rts::inspect
