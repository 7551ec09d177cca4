#include "compiler/typecheck/binding_order.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <unordered_map>

namespace mc::compiler::types {
namespace {

constexpr std::size_t kUnvisited = 0;
constexpr std::size_t kPlaced = std::numeric_limits<std::size_t>::max();

struct Vertex {
    std::vector<std::size_t> successors;
    std::size_t next_successor = 0;
    std::size_t height = kUnvisited;  // Its place on the stack of vertices without a component, from 1.
    std::size_t lowest = kUnvisited;  // The least height that it is known to reach.
};

std::vector<Vertex> mention_graph(const std::vector<const ast::Binding*>& bindings, Mentions counted) {
    std::unordered_map<Name, std::size_t> definers;
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        for (const ast::Binder& binder : bindings[index]->binders) {
            if (counted == Mentions::All || binder.signature == nullptr) definers.emplace(binder.variable.name, index);
        }
    }
    std::vector<Vertex> vertices(bindings.size());
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        for (const Name& name : bindings[index]->mentions) {
            const auto found = definers.find(name);
            if (found != definers.end()) vertices[index].successors.push_back(found->second);
        }
    }
    return vertices;
}

}  // namespace

// Tarjan's algorithm with its own stack, since a chain of bindings may be as long as the module.
std::vector<Component> order_bindings(const std::vector<const ast::Binding*>& bindings, Mentions counted) {
    std::vector<Vertex> vertices = mention_graph(bindings, counted);
    std::vector<Component> components;
    std::vector<std::size_t> unplaced;
    std::vector<std::size_t> path;

    const auto place_from = [&](std::size_t root) {
        const std::vector<std::size_t>& successors = vertices[root].successors;
        const auto members = std::span(unplaced).subspan(vertices[root].height - 1);
        Component& component = components.emplace_back();
        component.is_recursive = members.size() > 1 || std::count(successors.begin(), successors.end(), root) > 0;
        std::sort(members.begin(), members.end());
        for (const std::size_t member : members) {
            component.bindings.push_back(bindings[member]);
            vertices[member].lowest = kPlaced;
        }
        unplaced.resize(unplaced.size() - members.size());
    };

    for (std::size_t start = 0; start < vertices.size(); ++start) {
        if (vertices[start].height == kUnvisited) path.push_back(start);
        while (!path.empty()) {
            Vertex& vertex = vertices[path.back()];
            if (vertex.height == kUnvisited) {
                unplaced.push_back(path.back());
                vertex.height = vertex.lowest = unplaced.size();
            }
            if (vertex.next_successor == vertex.successors.size()) {
                if (vertex.lowest == vertex.height) place_from(path.back());
                path.pop_back();
            } else if (const std::size_t next = vertex.successors[vertex.next_successor];
                       vertices[next].height == kUnvisited) {
                path.push_back(next);
            } else {
                vertex.lowest = std::min(vertex.lowest, vertices[next].lowest);
                ++vertex.next_successor;
            }
        }
    }
    return components;
}

}  // namespace mc::compiler::types
